#!/bin/sh
# Removes Table Companion. Games, editions and settings stay, unless --delete-data is given.
set -eu

NAME=table-companion
DATA=/var/lib/$NAME

case "$*" in
"" | --delete-data) ;;
*) echo "Usage: sudo $0 [--delete-data]" >&2; exit 2 ;;
esac
[ "$(id -u)" = 0 ] || { echo "Error: Uninstalling needs root. Run: sudo $0" >&2; exit 1; }

for unit in $NAME-off.path $NAME.service; do
    [ -e /etc/systemd/system/$unit ] || continue
    if [ -d /run/systemd/system ]; then systemctl stop $unit; fi
    systemctl disable --quiet $unit
done
rm -f /etc/systemd/system/$NAME.service /etc/systemd/system/$NAME-off.* /usr/local/bin/companion
if [ -d /run/systemd/system ]; then systemctl daemon-reload; fi
rm -rf /opt/$NAME
if id $NAME >/dev/null 2>&1; then userdel $NAME; fi

if [ "$*" = --delete-data ]; then
    rm -rf $DATA /etc/default/$NAME
    echo "Table Companion and its data are removed."
else
    # Otherwise the next user to be given the same number would own the family's pictures.
    if [ -d $DATA ]; then chown -R --no-dereference root:root $DATA; fi
    echo "Table Companion is removed. Its games, editions and settings are still in $DATA."
fi
