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

for unit in $NAME-off.path $NAME-network.service $NAME.service; do
    [ -e /etc/systemd/system/$unit ] || continue
    if [ -d /run/systemd/system ]; then systemctl stop $unit; fi
    systemctl disable --quiet $unit
done
rm -f /etc/systemd/system/$NAME.service /etc/systemd/system/$NAME-network.service /etc/systemd/system/$NAME-off.*
# The networks that were joined from the page stay: one of them may be the only way to this machine.
rm -f /usr/local/bin/companion /etc/NetworkManager/system-connections/$NAME-hotspot.nmconnection
if [ -d /run/systemd/system ]; then systemctl daemon-reload; fi
rm -rf /opt/$NAME
if id $NAME >/dev/null 2>&1; then userdel $NAME; fi

if [ "$*" = --delete-data ]; then
    rm -rf $DATA /etc/default/$NAME /etc/$NAME
    echo "Table Companion and its data are removed."
else
    # Otherwise the next user to be given the same number would own the family's pictures.
    for kept in $DATA /etc/$NAME; do
        if [ -d $kept ]; then chown -R --no-dereference root:root $kept; fi
    done
    echo "Table Companion is removed. Its games, editions and settings are still in $DATA."
fi
