#!/usr/bin/env bash
# Usage: replay.sh GENERATOR WBW_CC WORK_FOLDER RECORDING
# Runs on the emulator the program that a recording, SUITE.SEED.txt, was made from, and compares.
# The program's source stays in WORK_FOLDER.
set -euo pipefail
generate=$1 compiler=$2 recording=$4
name=$(basename "$recording" .txt)
suite=${name%.*} seed=${name#*.} program=$3/$name

if [[ $suite == calls ]]; then
  "$compiler" "$(dirname "$0")/calls.cu" -o "$program"
  # The bad calls are findings, which set the status.
  { "$program" <"$recording" 2>/dev/null || true; } | tee /dev/stderr | grep -x '0 of [1-9][0-9]* sequences differ.'
  exit
fi
"$generate" source "$suite" "$seed" >"$program.cu"
"$compiler" -w -I"$(dirname "$0")" "$program.cu" -o "$program"
"$generate" inputs "$suite" "$seed" | "$program" | "$generate" compare "$suite" "$seed" "$recording"
