#!/usr/bin/env bash
# Usage: record.sh [--values] [FOLDER [SUITE.SEED...]]
# Runs generated programs on this machine's GPU, and writes FOLDER/SUITE.SEED.txt for each. By
# default it renews those in recordings/. With --values, exact results are kept in full as well.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
export here command=record nvcc=${CUDACXX:-nvcc}
if [[ ${1:-} == --values ]]; then command=record-values && shift; fi
export folder=${1:-$here/recordings}
names=("${@:2}")
if ((${#names[@]} == 0)); then
  for file in "$here"/recordings/*.txt; do names+=("$(basename "$file" .txt)"); done
fi

if ! toolkit=$("$nvcc" --version | sed -n 's/.*, V//p'); then
  echo "Recording needs nvcc and a GPU." >&2
  exit 2
fi
work=$(mktemp -d)
export toolkit work
trap 'rm -rf "$work"' EXIT
mkdir -p "$folder"
"${CXX:-c++}" -std=c++17 -I"$here/../../../emulator/include" "$here"/*.cpp -o "$work/generate"

record() {
  local suite=${1%.*} seed=${1#*.} program=$work/$1
  if [[ $suite == calls ]]; then
    "$nvcc" -std=c++17 -arch=native "$here/calls.cu" -o "$program"
    { printf 'format 1\ntoolkit %s\n' "$toolkit" && "$program" record $((1000 * (seed - 1))) 1000; } >"$program.txt"
    mv "$program.txt" "$folder/"
    return
  fi
  "$work/generate" source "$suite" "$seed" >"$program.cu"
  # Without -rdc, the assembler of Toolkit 13.0 crashes on a few of the programs.
  "$nvcc" -std=c++17 -arch=native -rdc=true -fmad=false -w -Xnvlink -suppress-stack-size-warning -I"$here" "$program.cu" \
    -o "$program"
  "$work/generate" inputs "$suite" "$seed" | "$program" |
    "$work/generate" "$command" "$suite" "$seed" "$toolkit" >"$program.txt"
  mv "$program.txt" "$folder/"
}
export -f record
# shellcheck disable=SC2016  # $1 is the inner shell's
printf '%s\0' "${names[@]}" | xargs -0 -n 1 -P "$(nproc)" bash -euo pipefail -c 'record "$1"' _
