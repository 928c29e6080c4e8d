#!/bin/sh
# Installs the programs that the tests run, where apt can do so without asking.
has() { PATH="$PATH:/usr/sbin" command -v "$1" >/dev/null; }

# Debian has no geckodriver, through which Selenium drives Firefox. conda-forge has.
gecko="$HOME/.cache/mazesite/geckodriver"
if ! has geckodriver && [ ! -x "$gecko/bin/geckodriver" ]; then
  trap wait EXIT
  has micromamba && micromamba create -qy -p "$gecko" -c conda-forge geckodriver >/dev/null || {
    echo "The Firefox tests will be skipped. To get them, put geckodriver on the PATH:"
    echo "https://github.com/mozilla/geckodriver/releases"
  } &
fi

browser=chromium
firefox=firefox
grep -qs '^ID=debian' /etc/os-release && browser=chromium-headless-shell firefox=firefox-esr

missing=""
has chromium-headless-shell || has chromium || has chromium-browser || has google-chrome ||
  missing="$missing $browser"
has firefox-esr || has firefox || missing="$missing $firefox"
has WebKitWebDriver || missing="$missing webkit2gtk-driver"
has Xvfb || missing="$missing xvfb"
has redis-server || has valkey-server || missing="$missing redis-server"
has initdb || ls /usr/lib/postgresql/*/bin/initdb >/dev/null 2>&1 || missing="$missing postgresql"
has nginx || missing="$missing nginx-light"
has caddy || missing="$missing caddy"
has openssl || missing="$missing openssl"
has cc || missing="$missing gcc libc6-dev"
[ -n "$missing" ] || exit 0

sudo=""
[ "$(id -u)" = 0 ] || sudo="sudo -n"
if has apt-get && $sudo true 2>/dev/null; then
  echo "Installing for the tests:$missing"
  $sudo apt-get update -qq
  # shellcheck disable=SC2086
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $missing \
    >/dev/null && exit 0
fi
echo "Tests that need these will be skipped:$missing"
echo "To get them on Debian: sudo apt-get install$missing"
