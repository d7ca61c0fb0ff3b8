#!/usr/bin/env bash
# rust.sh [TARGET...]: check that Rust is here, and add its standard library for these targets.
set -euo pipefail

minor=$(cargo --version 2>/dev/null | cut -d. -f2) || minor=0
if [ "$minor" -lt 89 ]; then
  echo "This needs Rust 1.89 or newer. Install it with rustup, and run make again." >&2
  exit 1
fi
for target in "$@"; do
  [ -d "$(rustc --print target-libdir --target "$target")" ] || rustup --quiet target add "$target"
done
