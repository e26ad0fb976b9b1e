"""Estimates as a student asks for them, from the whole course."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
KEPT = Path(os.environ.get("COURSE_BUILD_DIR", ROOT / "build/course")) / "bench/estimates"
ANSWER = "07_julia_set/julia_tiled.cu"


class Estimates(unittest.TestCase):
    def setUp(self):
        work = tempfile.TemporaryDirectory()
        self.addCleanup(work.cleanup)
        self.work = Path(work.name)
        self.out = self.work / "out.json"
        self.out.write_text("from an earlier run")

    def course(self, *arguments):
        """What the command has written to the file that its last argument asks for."""
        done = subprocess.run([ROOT / "course", *arguments, self.out], text=True, capture_output=True)
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads(self.out.read_text())

    def bench(self, *more):
        [row] = self.course("bench", "julia_tiled", "--estimate", *more, "--out")["estimates"]
        return row

    def test_an_answer_with_tiny_blocks_is_behind_the_reference(self):
        answer = self.work / ANSWER
        answer.parent.mkdir()
        solution = (ROOT / "solutions" / ANSWER).read_text()
        answer.write_text(solution.replace("  const dim3 grid", "  tile = 1;\n  const dim3 grid"))
        row = self.bench("--answers", self.work)
        self.assertGreater(row["estimated_ms"], 3 * row["reference_estimated_ms"])

    def test_estimates_from_before_an_update_are_replaced(self):
        first = self.bench()
        [kept] = KEPT.glob("julia.*.julia_tiled.tsv")
        kept.write_text("julia\tjulia_tiled\t999\tlaunch\n")
        os.utime(kept, (0, 0))
        self.assertEqual(self.bench(), first)

    def test_a_report_has_sampled_launches(self):
        report = self.course("run", ROOT / "chapters/16_performance_models/examples/halves.cu",
                             "--estimate", "--sample", "--report")
        self.assertTrue(report["launches"])
        for launch in report["launches"]:
            self.assertGreater(launch["estimate"]["microseconds"], 0)
