#!/bin/sh
# Makes sure that the browser tests have a Chromium and a WebKit.
# Chromium is the system's where there is or can be one, else Playwright's own. WebKit is Debian's, on a virtual screen.
set -eu
has() { command -v "$1" >/dev/null; }
has_chromium() { has chromium || has chromium-browser || has google-chrome; }

wanted=
has_chromium || wanted="chromium"
has WebKitWebDriver || wanted="$wanted webkit2gtk-driver"
{ has xvfb-run && has xauth; } || wanted="$wanted xvfb xauth"

if [ -n "$wanted" ] && [ "$(id -u)" = 0 ] && has apt-get; then
    apt-get update -qq
    # shellcheck disable=SC2086
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $wanted fonts-liberation
fi
has_chromium || "$1/playwright" install chromium
{ has WebKitWebDriver && has xvfb-run; } || echo "The WebKit test is skipped until: sudo apt install webkit2gtk-driver xvfb" >&2
