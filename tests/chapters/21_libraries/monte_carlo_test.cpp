// A count is binomial, so its mean and its spread are known. Each limit is so wide that a right
// answer misses it less than once in ten million seeds.
#include "monte_carlo.hpp"

#include <algorithm>
#include <cmath>
#include <grading/grading.hpp>

using namespace grading;

namespace {

constexpr int kExperiments = 100;
constexpr float kPatience = 0.3f;

struct Outcome {
  Run ran;
  std::vector<int> counts;
  std::vector<double> errors;  // In standard deviations.
  double deviation = 0;
};

unsigned long long any_seed() { return random_int(1, 1 << 30); }

Outcome experiment(unsigned long long seed, float patience, int experiments, int trials) {
  const auto meetings = DeviceArray<int>::poisoned(experiments);
  Outcome outcome;
  outcome.ran = run([&] { count_meetings(seed, patience, experiments, trials, meetings.data()); });
  outcome.counts = meetings.to_host();
  const double chance = patience * (2.0 - patience);
  outcome.deviation = std::sqrt(trials * chance * (1 - chance));
  for (const int count : outcome.counts) {
    expect(count != poisoned<int>(1)[0], "An element of meetings was never stored.");
    expect(count >= 0 && count <= trials,
           text("An experiment of ", counted(trials, "trial"), " has ", count, " meetings."));
    outcome.errors.push_back((count - trials * chance) / outcome.deviation);
  }
  if (outcome.deviation == 0) return outcome;
  expect(!outcome.ran.launches.empty(), "Your code launched no kernel.");
  expect(!on_emulator() ||
             outcome.ran.counter("unoptimised_thread_instructions") >= 10ULL * experiments * trials,
         "Your kernels do too little to make that many trials. They have to make each one.");
  return outcome;
}

double mean_of(const std::vector<double>& values) {
  double sum = 0;
  for (const double value : values) sum += value;
  return sum / values.size();
}

double covariance(const std::vector<double>& one, const std::vector<double>& other) {
  std::vector<double> products(one.size());
  for (std::size_t i = 0; i < one.size(); ++i) products[i] = one[i] * other[i];
  return mean_of(products) - mean_of(one) * mean_of(other);
}

void expect_unbiased(const Outcome& outcome) {
  const double error = mean_of(outcome.errors);
  const double allowed = 6 / std::sqrt(outcome.errors.size());
  expect(std::abs(error) <= allowed,
         text("On average the counts are too ", error > 0 ? "high" : "low", " by ",
              std::lround(std::abs(error) * outcome.deviation), ". Chance explains at most ",
              std::lround(allowed * outcome.deviation),
              ".\nEither a trial is wrong, or a few trials are repeated many times."));
}

Outcome check_spread(unsigned long long seed, float patience, int trials) {
  Outcome outcome;
  with_case(
      text(kExperiments, " experiments of ", trials, " trials, and patience = ", patience), [&] {
        outcome = experiment(seed, patience, kExperiments, trials);
        const double ratio = std::sqrt(covariance(outcome.errors, outcome.errors));
        const std::string spread = text("The counts spread ", std::lround(100 * ratio),
                                        "% as widely as those of independent trials would.\n");
        expect(ratio < 1.45,
               spread +
                   "Trials seem to repeat each other. Give every thread a subsequence of "
                   "its own, and start its state only once.");
        expect(ratio > 0.6,
               spread +
                   "Experiments seem to share their numbers. A subsequence must differ "
                   "from all the others of the whole grid.");
        expect_unbiased(outcome);
      });
  return outcome;
}

}  // namespace

GRADED_TEST(CountsEachTrialOnce, 2) {
  for (const int trials : {0, 1, 33, 1000, 9001}) {
    with_case(text(counted(trials, "trial"), " and patience = 1, so that all are meetings"), [&] {
      expect_equal("meetings", experiment(any_seed(), 1, 3, trials).counts,
                   std::vector<int>(3, trials));
    });
  }
  // Keeps an answer that makes no trials from earning these points.
  with_case("patience = 0.5", [] { expect_unbiased(experiment(any_seed(), 0.5f, 1, 1000)); });
}

GRADED_TEST(TheErrorFallsAsItShould, 4) {
  check_spread(any_seed(), 0.6f, 64);
  check_spread(any_seed(), kPatience, 1024);
}

GRADED_TEST(TheSeedDecidesTheCounts, 2) {
  const unsigned long long seed = any_seed();
  const Outcome first = check_spread(seed, kPatience, 128);
  expect(experiment(seed, kPatience, kExperiments, 128).counts == first.counts,
         "Two calls with the same arguments gave different counts. Only the seed may choose the "
         "numbers.");
  const Outcome next = experiment(seed + 1, kPatience, kExperiments, 128);
  const double correlation =
      covariance(first.errors, next.errors) /
      std::sqrt(covariance(first.errors, first.errors) * covariance(next.errors, next.errors));
  expect(correlation < 0.6,
         text("The counts for the seeds ", seed, " and ", seed + 1,
              " rise and fall together, so the two calls share most of their numbers.\nPass the "
              "seed to curand_init unchanged, and tell the threads apart by the subsequence."));
}

GRADED_TEST(BlocksShareALongExperiment, 2) {
  with_case("one experiment of 131072 trials", [] {
    const Outcome outcome = experiment(any_seed(), kPatience, 1, 131072);
    const Run& ran = outcome.ran;
    expect_unbiased(outcome);
    const auto lanes =
        ran.counter("unoptimised_thread_instructions") / ran.counter("unoptimised_instructions");
    expect(lanes >= 16 && std::any_of(ran.launches.begin(), ran.launches.end(),
                                      [](const Launch& launch) { return launch.blocks() >= 4; }),
           "The count is right, but too few threads make the trials. Let the grid grow with their "
           "number.");
    expect_at_most(ran, "bytes_allocated", 0,
                   "Keep each thread's state in a local variable, and use its numbers at once.");
    expect_at_most(ran, "atomics", 8192,
                   "Count in a register, and add up the warp's counts first.");
  });
}
