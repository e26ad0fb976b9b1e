// Chapter 17: an atomic for each group of lanes, against one for each lane.
#include "aggregated_atomics.hpp"

#include "checked_array.cuh"

namespace {

constexpr int kCount = 1 << 24;
constexpr int kThreads = 256;

__global__ void each_alone(const int* desks, int* counters, int* tickets) {
  const int i = blockIdx.x * kThreads + threadIdx.x;
  tickets[i] = atomicAdd(&counters[desks[i]], 1);
}

void measure_desks(const std::string& name, int desk_count) {
  const auto wanted = bench::scrambled<int>(kCount, desk_count, 0);
  std::vector<int> totals(desk_count);
  for (const int desk : wanted) ++totals[desk];
  const bench::CheckedArray<int> desks(wanted), counters(desk_count), tickets(kCount);

  bench::Problem problem;
  problem.name = name;
  problem.description = "Tickets for 2^24 customers at " + std::to_string(desk_count) + " desks";
  problem.work = kCount;
  problem.unit = "Gticket/s";
  problem.poison = [&] { tickets.poison(); };
  problem.fault = [&]() -> std::string {
    std::vector<int> given(kCount);
    CUDA_CHECK(cudaMemcpy(given.data(), tickets.data(), tickets.bytes(), cudaMemcpyDeviceToHost));
    std::vector<std::vector<bool>> is_taken;
    for (const int total : totals) is_taken.emplace_back(total);
    for (int i = 0; i < kCount; ++i) {
      if (given[i] < 0 || given[i] >= totals[wanted[i]] || is_taken[wanted[i]][given[i]]) {
        return "ticket " + std::to_string(i) + " is out of range, or was given twice";
      }
      is_taken[wanted[i]][given[i]] = true;
    }
    return counters.fault(totals);
  };

  const auto clear = [&] { CUDA_CHECK(cudaMemsetAsync(counters.data(), 0, counters.bytes())); };
  const auto alone = [&] {
    clear();
    each_alone<<<kCount / kThreads, kThreads>>>(desks.data(), counters.data(), tickets.data());
  };
  const auto together = [&] {
    clear();
    hand_out_tickets(desks.data(), kCount, counters.data(), tickets.data());
  };
  bench::measure(problem, {"an atomic for each lane", alone}, {{"aggregated_atomics", together}});
}

void aggregated_atomics() {
  measure_desks("few_desks", 2);
  measure_desks("many_desks", 1 << 16);
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(aggregated_atomics);

}  // namespace
