#!/usr/bin/env bash
# run.sh FOLDER MODEL: compile the example and the tests against `make core`'s folder, and run them.
set -euo pipefail
core=$(realpath "$1") model=$2 here=$(dirname "$0")
out=$core/../c-tests
mkdir -p "$out"

checker=()
if [ "$(uname -s)" = Linux ]; then
  bash "$here/../../../tools/need.sh" cc=gcc valgrind=valgrind
  # A table that lives as long as the process is known only by a pointer into its middle.
  checker=(valgrind --quiet --error-exitcode=9 --leak-check=full
    --show-leak-kinds=definite,indirect --errors-for-leak-kinds=definite,indirect)
else
  echo "Skipped the leak check, which needs valgrind on Linux." >&2
fi
flags=(-std=gnu11 -Wall -Wextra -Wpedantic -Werror -I"$core")
cc "${flags[@]}" "$here/../example.c" -L"$core" -lunfalter -Wl,-rpath,"$core" -o "$out/example"
cc "${flags[@]}" "$here/interface.c" "$core/libunfalter.a" -lm -lpthread -ldl -o "$out/interface"

"${checker[@]}" "$out/interface" "$model"
printf 'i think the real\ni think the real uh the principal reason\n\n' |
  "${checker[@]}" "$out/example" "$model" >"$out/shown.txt"
diff <(tail -n 1 "$out/shown.txt") <(echo 'i think the principal reason')
