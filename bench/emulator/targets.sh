#!/usr/bin/env bash
# Usage: targets.sh WBW_CC [EARLIER]
# Measures the emulator's time and memory, and how they grow. EARLIER is a commit, or the wbw-cc of
# one that is built already, to measure in the same run. bench/README.md has the method.
set -euo pipefail
shopt -s inherit_errexit
export LC_ALL=C
if (($# < 1 || $# > 2)); then
  echo "Usage: targets.sh WBW_CC [EARLIER]" >&2
  exit 2
fi
here=$(dirname "$(readlink -f "$0")")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
declare -A compilers=([now]=$1)
sides=(now)
one_core=(taskset -c "$(sed -nE 's/^Cpus_allowed_list:\s*([0-9]+).*/\1/p' /proc/self/status)")

quietly() { "$@" >"$work/output" 2>&1 || { cat "$work/output" >&2 && return 1; }; }

if [[ -n ${2:-} ]]; then
  sides+=(earlier)
  compilers[earlier]=$2
  if [[ ! -f $2 ]]; then
    mkdir "$work/source"
    git -C "$here/../.." archive "$2" | tar -x -C "$work/source"
    quietly cmake -S "$work/source" -B "$work/build" -DCOURSE_BACKEND=emulator -DCOURSE_TOOL=OFF
    quietly cmake --build "$work/build" --target wbw-cc --parallel "$(nproc)"
    compilers[earlier]=$work/build/emulator/wbw-cc
  fi
fi

cpu_seconds() {
  local TIMEFORMAT='%U %S'
  { time quietly "$@" 2>&3; } 3>&2 2>"$work/time"
  awk '{ print $1 + $2 }' "$work/time"
}

# Each measure takes a side, and prints one number.
time_of() { cpu_seconds "${one_core[@]}" "$work/$2.$1" "${@:3}"; }
native_time() { cpu_seconds "${one_core[@]}" "$work/native_julia"; }
megabytes_of() { "$work/$2.$1" "${@:3}" | cut -d ' ' -f 2; }
reporting() { WBW_REPORT=$work/report.json megabytes_of "$@"; }
build_and_run() { "${compilers[$1]}" "$work/long.cu" -o "$work/long" && "$work/long"; }

# The growth from 2^22 elements to 2^24, less the host's one array, over that of the device's three.
bytes_for_a_byte() {
  local small large
  small=$(megabytes_of "$1" vector_add $((1 << 22)))
  large=$(megabytes_of "$1" vector_add $((1 << 24)))
  awk "BEGIN { print (($large - $small) * 1e6 / (4 * (2^24 - 2^22)) - 1) / 3 }"
}

long_kernels() {
  bash "$here/long_kernel.sh" "$2" "$3" >"$work/long.cu"
  cpu_seconds build_and_run "$1"
}

# row NAME ROUNDS MEASURE [ARGUMENT...]: the sides take turns, and each shows its median.
row() {
  local round side
  for side in "${sides[@]}"; do : >"$work/$side"; done
  for ((round = 0; round < $2; ++round)); do
    for side in "${sides[@]}"; do "$3" "$side" "${@:4}" >>"$work/$side"; done
  done
  for side in "${sides[@]}"; do sort -g "$work/$side" | sed -n "$((($2 + 1) / 2))p"; done |
    awk -v name="$1" '{ all[NR] = $1 } END {
      printf "%-46s %9.3g", name, all[1]
      if (NR == 2) printf " %9.3g %14.2f", all[2], all[2] / all[1]
      print "" }'
}

heading() {
  printf '\n%-46s %9s' "$1" now
  if ((${#sides[@]} == 2)); then printf ' %9s %14s' earlier 'earlier / now'; fi
  echo
}

for side in "${sides[@]}"; do
  for program in julia vector_add matmul launches; do
    "${compilers[$side]}" "$here/$program.cu" -o "$work/$program.$side"
  done
done
"${CXX:-c++}" -O2 -x c++ "$here/julia.cu" -o "$work/native_julia"

heading "CPU-seconds on one core"
row "Julia, a block for each pixel" 9 time_of julia
row "The same code, native -O2" 9 native_time
row "Tiled product, 256^3" 9 time_of matmul
row "Vector add, 2^22 threads" 9 time_of vector_add

heading "Peak memory, MB"
row "Julia, with 8 MB of arrays" 1 megabytes_of julia
row "Tiled product, with 1.3 MB" 1 megabytes_of matmul
row "Vector add, with 67 MB" 1 megabytes_of vector_add
row "Bytes for each byte of its device memory" 1 bytes_for_a_byte
row "10,000 tiny launches with a report" 1 reporting launches 10000
row "100,000 tiny launches with a report" 1 reporting launches 100000

heading "CPU-seconds to compile and run"
row "One kernel of 5,000 lines" 1 long_kernels 5000 1
row "One kernel of 20,000 lines" 1 long_kernels 20000 1
row "The same lines in 100 kernels" 1 long_kernels 20000 100
