#!/bin/sh
# Installs, with apt, whatever is missing for building and testing graphdim, and says what that is.
# Without apt or the right to use it, nothing is lost: CMake fetches the libraries that it lacks.
set -eu

programs="c++:g++ cmake:cmake make:make git:git pkg-config:pkg-config"
libraries="libeigen3-dev libnanoflann-dev libcli11-dev nlohmann-json3-dev libfast-float-dev
  zlib1g-dev libzip-dev catch2 python3-dev python3-venv"

without_apt() {
  echo "setup: $1. CMake will fetch any missing library; it needs a C++20 compiler." >&2
  exit 0
}
command -v apt-get >/dev/null || without_apt "there is no apt here"

missing=""
for pair in $programs; do
  command -v "${pair%:*}" >/dev/null || missing="$missing ${pair#*:}"
done
for package in $libraries; do
  status=$(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null || true)
  [ "$status" = installed ] || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

sudo=""
[ "$(id -u)" = 0 ] || sudo=sudo
echo "setup: installing with ${sudo:+sudo }apt:$missing" >&2
$sudo apt-get update -qq || echo "setup: trying with the package lists that are here" >&2
# shellcheck disable=SC2086 # one word a package
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $missing \
  >/dev/null || without_apt "apt failed"
