#!/usr/bin/env bash
# run.sh FOLDER: check the vectors and count the instructions of a word on an emulated
# Cortex-A76. It needs Debian 12. Times under emulation say nothing, so none is printed.
set -euo pipefail
cd "$(dirname "$0")/../.."
mkdir -p "$1"
root=$(realpath "$1")

bash tools/need.sh qemu-aarch64=qemu-user cc=gcc
target=aarch64-unknown-linux-musl
bash tools/rust.sh $target
cargo build --quiet --release --package unfalter --example speed --target $target

# An arm64 Python and its wheels, unpacked into the folder. The system's apt state is left alone.
if [ ! -e "$root/ready" ]; then
  mkdir -p "$root"/{lists/partial,debs,proc}
  apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User=root
    -o Dir::State::lists="$root/lists" -o Dir::State::status=/dev/null -o Dir::Cache="$root/debs")
  "${apt[@]}" update
  (cd "$root/debs" && "${apt[@]}" download python3.11-minimal libpython3.11-{minimal,stdlib} libc6 \
    libgcc-s1 libstdc++6 zlib1g libexpat1 libssl3 libffi8 libbz2-1.0 liblzma5 libuuid1)
  for package in "$root"/debs/*.deb; do dpkg-deb --extract "$package" "$root"; done
  "${PYTHON:-python3}" -m pip install --quiet --target "$root/wheels" --constraint constraints.txt \
    --python-version 3.11 --only-binary :all: --platform=manylinux_2_{17,27,28}_aarch64 \
    ai-edge-litert numpy click rich
  # XNNPACK chooses its kernels from this file, and crashes on the host's.
  for ((core = 0; core < $(nproc --all); core++)); do
    printf '%s\t: %s\n' processor "$core" Features 'fp asimd fphp asimdhp asimdrdm asimddp' \
      'CPU implementer' 0x41 'CPU architecture' 8 'CPU variant' 0x4 'CPU part' 0xd0b 'CPU revision' 1
    echo
  done >"$root/proc/cpuinfo"
  touch "$root/ready"
fi
cc -O2 -Wall -Wextra -Werror -shared -fPIC benchmarks/arm/count.c -o "$root/count.so"

export PYTHONHOME=$root/usr PYTHONPATH=$root/wheels:runtime:corpora:benchmarks
export PYTHONHASHSEED=0 OPENBLAS_NUM_THREADS=1
unset OPENBLAS_CORETYPE
qemu=(qemu-aarch64 -cpu cortex-a76 -L "$root")
python=$root/usr/bin/python3.11

"${qemu[@]}" "$python" -m unfalter_bench.vectors check tests/vectors

instructions() {
  "${qemu[@]}" -plugin "$root/count.so" "$@" <"$root/words.txt" 2>&1 | grep -oP '^instructions \K\d+'
}
# each NAME SHORT LONG COMMAND...: the command ends with a count of words. It runs with both, so
# that start-up and its fixed parts cancel.
each() {
  local short long
  short=$(instructions "${@:4}" "$2")
  long=$(instructions "${@:4}" "$3")
  echo "$1: $(((long - short) / ($3 - $2))) instructions a word"
}
"${qemu[@]}" "$python" -c '
from unfalter_bench.speed.latency import islice, spoken_words
print(*islice(spoken_words(), 1000))' >"$root/words.txt"
speed=build/cargo/$target/release/examples/speed
for model in runtime/unfalter/models/*.tflite; do
  each "The core, ${model##*/}" 50 350 "$speed" "$model" neon-dot
  each "The same with no dot product" 50 350 "$speed" "$model" neon
done

# A first run may also have to compile Python's modules.
"${qemu[@]}" "$python" -c 'import unfalter_bench.speed.command, unfalter_bench.speed.peers.on_litert'

each "unfalter bench, Python included" 50 350 "$python" -c '
import sys
from unfalter_bench.speed.command import bench
bench(["--json", "--words", sys.argv[1]])'
each "Its invoke call alone" 10 110 "$python" -c '
import sys
from unfalter.model.litert import LiteTagger
tagger = LiteTagger.load("default")
for _ in range(int(sys.argv[1])): tagger.step.invoke()'
each "The paper's loop on 32 words" 2 22 "$python" -c '
import sys
from unfalter_bench.speed.peers import bert, on_litert
loop = on_litert.LiteBert(bert.Bert(32), 32, threads=1)
for _ in range(int(sys.argv[1])): loop(range(32))'
