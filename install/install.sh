#!/bin/sh
# Installs Table Companion from this folder as a service, or upgrades it. Games, editions and settings are kept.
set -eu
umask 022

NAME=table-companion
HERE=$(cd "$(dirname "$0")" && pwd)
PROGRAM=/opt/$NAME
DATA=/var/lib/$NAME
# Without OpenBLAS, numpy gets the reference library, on which the reader's matrix products are many times slower.
DEBIAN_PACKAGES="python3-venv python3-numpy libopenblas0-pthread python3-opencv avahi-daemon"
HOTSPOT_PACKAGES="dnsmasq-base iw"
PI_PACKAGES="python3-picamera2 python3-gpiozero python3-lgpio"

step() { printf '\n== %s\n' "$1"; }
fail() { printf 'Error: %s\n' "$1" >&2; exit 1; }
systemd_is_running() { [ -d /run/systemd/system ]; }
has_network_manager() { command -v nmcli >/dev/null; }

check_machine() {
    [ "$(id -u)" = 0 ] || fail "The installer needs root. Run: sudo $0"
    command -v apt-get >/dev/null && command -v systemctl >/dev/null ||
        fail "This needs Raspberry Pi OS, or another Debian with systemd. Elsewhere, use pip as the README says."
    [ "$(dpkg --print-architecture)" != armhf ] ||
        fail "This is a 32-bit system. Write the 64-bit Raspberry Pi OS to the card with Raspberry Pi Imager."
}

install_packages() {
    step "Installing the system's packages"
    packages=$DEBIAN_PACKAGES
    apt-get update -qq || fail "The package lists could not be fetched. Check the network, then run this again."
    if apt-cache show python3-picamera2 >/dev/null 2>&1; then
        packages="$packages $PI_PACKAGES"
    else
        echo "This is not Raspberry Pi OS, so these are left out: $PI_PACKAGES"
    fi
    # NetworkManager itself is never installed: it would take the network from whatever manages it now.
    if has_network_manager; then
        packages="$packages $HOTSPOT_PACKAGES"
    else
        echo "This system has no NetworkManager, so there will be no hotspot."
    fi
    # shellcheck disable=SC2086
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $packages
    /usr/bin/python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
        fail "This system is too old. Write Raspberry Pi OS Bookworm or Trixie to the card."
}

# Builds beside the version in use, so that a failed upgrade or a pulled plug leaves that one working.
build_program() {
    step "Installing Table Companion"
    mkdir -p $PROGRAM
    venv=$(mktemp -d $PROGRAM/venv-XXXXXX)
    work=$(mktemp -d)
    trap 'rm -rf "$work" "$venv"' EXIT
    chmod 755 "$venv"
    /usr/bin/python3 -m venv --system-site-packages "$venv"
    # From a copy, since pip would leave root's build files in the checkout.
    for part in pyproject.toml README.md companion hardware vision web; do cp -R "$HERE/../$part" "$work"; done
    /usr/bin/python3 -I "$HERE/requirements.py" "$work/pyproject.toml" >"$work/requirements.txt"
    "$venv/bin/pip" install --quiet --no-cache-dir --prefer-binary --requirement "$work/requirements.txt"
    "$venv/bin/pip" install --quiet --no-cache-dir --no-deps "$work"
    "$venv/bin/companion" serve --help >/dev/null || fail "The new version does not start, so it was not put in place."
    sync --file-system "$venv"
    trap 'rm -rf "$work"' EXIT
    ln -sfn "$venv" $PROGRAM/next
    mv -T $PROGRAM/next $PROGRAM/current
}

create_user_and_data() {
    id $NAME >/dev/null 2>&1 || useradd --system --user-group --home-dir $DATA --shell /usr/sbin/nologin $NAME
    for group in video render gpio; do
        if getent group $group >/dev/null; then usermod --append --groups $group $NAME; fi
    done
    install -d -m 700 -o $NAME -g $NAME $DATA
    [ -e $DATA/settings.toml ] || install -m 644 -o $NAME -g $NAME "$HERE/settings.toml" $DATA/
    # Data that an uninstall left behind belongs to a user that has gone.
    chown -R --no-dereference $NAME:$NAME $DATA
    [ -e /etc/default/$NAME ] || install -m 644 "$HERE/defaults" /etc/default/$NAME
}

create_hotspot() {
    has_network_manager || return 0
    $PROGRAM/current/bin/python -I -m companion.cli.network_helper --install
    # The service shows the password to paired devices.
    chown root:$NAME /etc/$NAME/hotspot.json
    chmod 640 /etc/$NAME/hotspot.json
}

install_service() {
    step "Setting up the service"
    install -m 755 "$HERE/companion" /usr/local/bin/companion
    install -m 755 "$HERE/uninstall.sh" $PROGRAM/
    install -m 644 "$HERE"/$NAME.service "$HERE"/$NAME-network.service "$HERE"/$NAME-off.* /etc/systemd/system/
    systemctl enable --quiet $NAME.service $NAME-network.service $NAME-off.path
    if systemd_is_running; then
        systemctl daemon-reload
        systemctl restart $NAME-off.path $NAME-network.service $NAME.service ||
            fail "The service did not start. See why: journalctl -u $NAME -u $NAME-network"
    else
        echo "systemd is not running, so the service will start at the next boot."
    fi
}

remove_older_versions() {
    for older in "$PROGRAM"/venv-*; do
        [ "$older" = "$venv" ] || rm -rf "$older"
    done
}

check_machine
install_packages
build_program
create_user_and_data
create_hotspot
install_service
remove_older_versions
step "Table Companion is installed"
/usr/local/bin/companion pair
