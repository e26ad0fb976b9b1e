#include "capture_a_graph.hpp"

#include <algorithm>

#include "queues.hpp"

using namespace grading;

namespace {

Run check_steps(int n, int steps) {
  const std::vector<float> start = random_floats(n);
  std::vector<double> cells(start.begin(), start.end());
  std::vector<double> expected(steps);
  for (double& reading : expected) {
    const std::vector<double> old = cells;
    for (int i = 0; i < n; ++i) {
      cells[i] = (old[std::max(i - 1, 0)] + 2 * old[i] + old[std::min(i + 1, n - 1)]) / 4;
    }
    reading = cells[0];
  }
  const queues::Stream stream;
  const DeviceArray<float> even(start);
  const auto odd = DeviceArray<float>::poisoned(n);
  const auto readings = DeviceArray<float>::poisoned(steps);
  const DeviceArray<int> counter(random_ints(1, 1, 99));

  Run ran;
  with_case(text("n = ", n, " and steps = ", steps), [&] {
    const Rod rod{even.data(), odd.data(), n, readings.data(), counter.data()};
    ran = run([&] { queue_steps(rod, steps, stream.handle); });

    // A step rounds two sums of values up to 1, and averaging never enlarges an earlier error.
    const Tolerance tolerance{steps * 0x1p-23};
    expect_near("readings", readings, expected, tolerance);
    expect_near(steps % 2 == 0 ? "even" : "odd", steps % 2 == 0 ? even : odd, cells, tolerance);
    // On a GPU, the kernels of a graph that is built by hand are not seen.
    if (on_emulator() && steps > 0) expect_kernel_wrote(ran, "odd", odd);
  });
  return ran;
}

Run check_long_run(int steps) {
  Run ran = check_steps(33, steps);
  expect(ran.count_calls("cudaGraphLaunch") > 0, text("The results are right, but your code makes ",
                                                      steps, " steps without launching a graph."));
  return ran;
}

}  // namespace

REQUIRED_TEST(ShortRunsStayRight) {
  for (const int steps : {0, 1, 2, 3, 35}) check_steps(5, steps);
  for (const int n : {1, 257}) check_steps(n, 4);
  const Run ran = check_steps(16411, 2);
  if (on_emulator()) expect_blocks(ran, 8);
}

GRADED_TEST(RecordsAFewStepsAndReplaysThem, 7) {
  for (const int steps : {200, 223}) {
    const Run ran = check_long_run(steps);
    const int instantiations = queues::calls_like(ran, "cudaGraphInstantiate");
    expect(instantiations == 1,
           text("Your code instantiates ", counted(instantiations, "graph"),
                ". That is the slow part: do it once, and launch the result again and again."));
    const int launches =
        queues::calls_like(ran, "cudaLaunchKernel") + ran.count_calls("cudaGraphAddKernelNode");
    expect(launches <= 100,
           text("For ", steps, " steps your code records or makes ", launches,
                " launches, and full marks need at most 100.\nRecording a launch takes the host "
                "time too. Record a few steps, and replay them many times."));
  }
}

GRADED_TEST(OnlyQueuesWork, 2) { queues::expect_only_queues(check_long_run(200)); }

GRADED_TEST(DestroysItsGraphs, 1) {
  const Run ran = check_long_run(200);
  const int graphs = ran.count_calls("cudaStreamEndCapture") + ran.count_calls("cudaGraphCreate") +
                     ran.count_calls("cudaGraphClone");
  expect(ran.count_calls("cudaGraphDestroy") == graphs,
         "Each cudaGraph_t needs its cudaGraphDestroy.");
  expect(ran.count_calls("cudaGraphExecDestroy") == queues::calls_like(ran, "cudaGraphInstantiate"),
         "Each cudaGraphExec_t needs its cudaGraphExecDestroy.");
}
