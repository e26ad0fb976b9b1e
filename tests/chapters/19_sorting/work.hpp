// Sorting has easy answers that compare every key with every other, or nearly.
#pragma once

#include <grading/grading.hpp>

inline void expect_little_work(const grading::Run& ran, int keys, int requests_for_32,
                               const std::string& advice) {
  const auto requests = ran.counter("global_load_requests") + ran.counter("shared_load_requests") +
                        ran.counter("local_load_requests") + ran.counter("warp_operations");
  const auto limit = 1ULL * keys * requests_for_32 / 32;
  grading::expect(requests <= limit,
                  grading::text("The result is right, but your warps make ", requests,
                                " requests to load, shuffle or vote; full marks need at most ",
                                limit, ".\n", advice));
}
