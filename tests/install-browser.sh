#!/bin/sh
# Makes sure that the browser tests have a Chromium: the system's where there is or can be one, else Playwright's own.
set -eu

# The hotspot's profiles and the units are checked by the real programs, offline.
# Only in CI: on a desktop, NetworkManager would take over the network.
if [ -n "${CI-}" ] && [ "$(id -u)" = 0 ] && ! { command -v nmcli && command -v systemd-analyze; } >/dev/null; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends network-manager systemd
fi
if command -v chromium >/dev/null || command -v chromium-browser >/dev/null || command -v google-chrome >/dev/null; then
    exit 0
fi
if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
    apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium && exit 0
fi
"$1/playwright" install chromium
