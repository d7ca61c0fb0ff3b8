#!/usr/bin/env bash
# Print the make targets of the test suites that this machine can run, and say why any is skipped.
# With ALL_SUITES=1, a skip is an error.
set -euo pipefail

skip() {
  echo "Skipping $1. To run it, install $2." >&2
  [ -z "${ALL_SUITES:-}" ] || exit 1
}
has() { command -v "$1" >/dev/null; }

if ! bash "$(dirname "$0")/rust.sh" 2>/dev/null; then
  skip "every suite but Python's, and its tests of the core" "Rust 1.89 or newer, with rustup"
  echo python-test
  exit
fi
echo core-test python-test
# On Debian, the targets install the other programs themselves.
if has apt-get || { has javac && has mvn; }; then
  echo java-test
else
  skip java-test "a JDK and Maven"
fi
new_enough='const [a, b] = process.versions.node.split("."); process.exit(a * 100 + +b >= 2019 ? 0 : 1)'
if has npm && node -e "$new_enough" && { has apt-get || has "${CHROMIUM:-chromium}"; }; then
  echo web-test
else
  skip web-test "Node 20.19 or newer with npm, and Chromium (or name a browser in CHROMIUM)"
fi
