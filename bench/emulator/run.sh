#!/usr/bin/env bash
# Usage: run.sh TOOL WBW_CC [NVCC]
# Times the emulator, with every check on, beside its peers. bench/README.md has the method.
set -euo pipefail
shopt -s inherit_errexit
export LC_ALL=C
tool=$1 compiler=$2 nvcc=${3:-}
cd "$(dirname "$(readlink -f "$0")")"
root=$(realpath ../..)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
one_core=(taskset -c "$(sed -nE 's/^Cpus_allowed_list:\s*([0-9]+).*/\1/p' /proc/self/status)")

median() { sort -g | awk '{ all[NR] = $1 } END { print all[int((NR + 1) / 2)] }'; }

# Prints the seconds that a command takes, and leaves what it printed in $work/output.
seconds() {
  local start=$EPOCHREALTIME
  "$@" >"$work/output" 2>&1 || { cat "$work/output" >&2 && return 1; }
  awk "BEGIN { print $EPOCHREALTIME - $start }"
}

typical_seconds() { for _ in {1..7}; do seconds "${one_core[@]}" "$@"; done | median; }

# row WORK OURS PEER [THEIRS]
row() {
  if [[ -z ${4:-} ]]; then
    printf '%-32s %8.3f   %s is not installed\n' "$1" "$2" "$3"
  else
    printf '%-32s %8.3f   %-26s %8.3f %12.3g\n' "$@" "$(awk "BEGIN { print $4 / $2 }")"
  fi
}

oclgrind_seconds() {
  command -v oclgrind-kernel >/dev/null || return 0
  seconds "${one_core[@]}" oclgrind-kernel --num-threads 1 --data-races --uninitialized "$1.sim"
}

for program in julia vector_add matmul; do "$compiler" "$program.cu" -o "$work/$program"; done
"${CXX:-c++}" -O2 -x c++ julia.cu -o "$work/native_julia"

echo "The emulator on the CPU. These are not times on a GPU."
echo "$(sed -n '/^model name/{s/.*: //p;q}' /proc/cpuinfo), $(nproc) cores"
printf '\n%-32s %8s   %-26s %8s %12s\n' work seconds peer seconds "speed / peer"
ours=$(typical_seconds "$work/julia")
row "Julia, a block for each pixel" "$ours" "the same code, native -O2" "$(typical_seconds "$work/native_julia")"
small=$(typical_seconds "$work/vector_add")
row "Vector add, 2^22 threads" "$small" Oclgrind "$(oclgrind_seconds vector_add)"
ours=$(typical_seconds "$work/vector_add" $((10 << 22)))
row "Ten times the threads" "$ours" "ten runs of the above" "$(awk "BEGIN { print 10 * $small }")"
ours=$(typical_seconds "$work/matmul")
row "Tiled product, 256^3" "$ours" Oclgrind "$(oclgrind_seconds matmul)"
shared=$(for _ in {1..7}; do seconds "$work/matmul"; done | median)
row "The same on all cores" "$shared" "one core" "$ours"

cp -r "$root/solutions" "$work/answers"
touch "$work/nvcc_times"
for manifest in $(cd "$root/chapters" && printf '%s\n' */exercises/*.toml | sed -n '1~4p'); do
  chapter=${manifest%%/*} name=$(basename "$manifest" .toml)
  answer=$work/answers/$chapter/$name.cu
  check=("$tool" check "$name" --answers "$work/answers" --backend emulator)
  seconds "${check[@]}" >/dev/null
  echo "// Saved again." >>"$answer"
  seconds "${check[@]}" >>"$work/check_times"
  [[ -n $nvcc ]] || continue
  seconds "$nvcc" -std=c++17 --expt-relaxed-constexpr --extended-lambda \
    -gencode=arch=compute_90a,code=sm_90a "-I$root/support/include" \
    "-I$root/chapters/$chapter/exercises" "$answer" "$root/cmake/recipes/empty_main.cpp" \
    -Xlinker --unresolved-symbols=ignore-all -o "$work/program" >>"$work/nvcc_times"
done
row "Save to verdict" "$(median <"$work/check_times")" "nvcc, compile and link" "$(median <"$work/nvcc_times")"

bash targets.sh "$compiler" "${COURSE_BENCH_BESIDE:-}"
