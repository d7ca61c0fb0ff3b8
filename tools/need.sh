#!/usr/bin/env bash
# need.sh PROGRAM_OR_FILE=DEBIAN_PACKAGE...: install what is missing on Debian, or name it elsewhere.
set -euo pipefail

names=() packages=()
for pair in "$@"; do
  if ! command -v "${pair%=*}" >/dev/null && [ ! -e "${pair%=*}" ]; then
    names+=("${pair%=*}") packages+=("${pair#*=}")
  fi
done
[ ${#names[@]} -gt 0 ] || exit 0

if ! command -v apt-get >/dev/null; then
  echo "Install these, and run make again: ${names[*]} (on Debian: ${packages[*]})" >&2
  exit 1
fi
as_root=()
[ "$(id -u)" = 0 ] || as_root=(sudo)
echo "Installing ${packages[*]}" >&2
"${as_root[@]}" apt-get -qq update
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
  apt-get -qq install --no-install-recommends "${packages[@]}" >/dev/null
