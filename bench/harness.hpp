/// @file
/// What a file in `bench/ladders/` needs: a way to enrol, and a way to check and time its kernels.
#pragma once

#include <functional>
#include <string>
#include <vector>

/// Encloses a call of a library. Estimates run no peer, and are built without the libraries.
#ifdef BENCH_ESTIMATES
#define BENCH_LIBRARY(...) static_cast<void>(0)
#else
#define BENCH_LIBRARY(...) __VA_ARGS__
#endif

/// The benchmarks.
namespace bench {

/// False for estimates. Nothing is then checked, so a ladder can skip slow work on the CPU.
#ifdef BENCH_ESTIMATES
constexpr bool kChecksResults = false;
#else
constexpr bool kChecksResults = true;
#endif

/// A task that several kernels perform, each leaving its result in the same place.
struct Problem {
  std::string name;                    ///< The name by which a lesson asks for the table.
  std::string description;             ///< The task and its size, as the table's heading.
  double work = 0;                     ///< The bytes, operations or pixels of one run.
  std::string unit;                    ///< A billion of them a second: `GB/s`, `GFLOP/s`, ...
  double peak = 0;                     ///< The hardware's limit in that unit, if one applies.
  std::function<void()> poison;        ///< Spoils the result, so that no kernel inherits one.
  std::function<std::string()> fault;  ///< What is wrong with the result; empty if nothing is.
  bool is_about_calls = false;         ///< Its steps differ in their calls, not in their kernels.
};

/// One way of performing it.
struct Contender {
  std::string name;           ///< The exercise, or what the peer is.
  std::function<void()> run;  ///< Queues the work in the default stream. It is called many times.
};

/// Checks the peer and each step, times those that are right, and prints their table.
void measure(const Problem& problem, const Contender& peer, const std::vector<Contender>& steps);

/// A number for making inputs from. It is new in each run, unless `COURSE_SEED` sets it.
unsigned seed();

/// The theoretical peak of the device's memory, in GB/s.
double peak_bandwidth();

/// The theoretical peak of its multiply-adds on floats, in GFLOP/s.
double peak_arithmetic();

/// Has the program call `ladder`, which prepares its data and calls measure(). Use the result to
/// initialise a constant at file scope.
bool enrol(void (*ladder)());

}  // namespace bench
