#!/usr/bin/env python3
"""Usage: accuracy.py ESTIMATES.json

Holds what `./course bench --estimate --out ESTIMATES.json` wrote against the recorded times.
"""
import itertools
import json
import math
import statistics
import sys

with open(sys.argv[1], encoding="utf-8") as file:
    recorded = [row for row in json.load(file)["estimates"] if row["reference_recorded_ms"]]
rows = [row for row in recorded if row["estimated_ms"]]


def ratio(row):
    return row["estimated_ms"] / row["reference_recorded_ms"]


errors = sorted(abs(ratio(row) - 1) for row in rows)
pairs = [(a, b) for a, b in itertools.permutations(rows, 2) if a["ladder"] == b["ladder"]
         and a["reference_recorded_ms"] >= 1.25 * b["reference_recorded_ms"]]
wrong = [(a, b) for a, b in pairs if a["estimated_ms"] <= b["estimated_ms"]]
print(f"{len(rows)} of {len(recorded)} recorded steps have an estimate.")
print(f"Error: median {statistics.median(errors):.0%}, "
      f"90th percentile {errors[len(errors) * 9 // 10]:.0%}.")
print(f"Of {len(pairs)} pairs in one ladder that differ by a quarter or more, "
      f"{len(pairs) - len(wrong)} are in order ({1 - len(wrong) / len(pairs):.1%}).")
print(f"\n{'the worst':56}{'estimated ms':>13}{'recorded ms':>13}")
for row in sorted(rows, key=lambda row: -abs(math.log(ratio(row))))[:12]:
    print(f"{row['ladder'] + ': ' + row['name']:56}"
          f"{row['estimated_ms']:13.3g}{row['reference_recorded_ms']:13.3g}")
print("\nout of order")
for a, b in wrong:
    print(f"{a['ladder']}: \"{a['name']}\" is really slower than \"{b['name']}\"")
