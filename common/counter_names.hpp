// The emulator's counters, which a lab's manifest may limit. docs/counters.md explains them.
#pragma once

#include <array>

// clang-format off
#define WBW_COUNTERS(X) \
  X(instructions) X(thread_instructions) X(float_instructions) X(branches) X(divergent_branches) \
  X(unoptimised_instructions) X(unoptimised_thread_instructions) \
  X(barriers) X(warp_operations) X(atomics) X(texture_requests) \
  X(global_load_requests) X(global_load_sectors) X(global_load_bytes) \
  X(global_store_requests) X(global_store_sectors) X(global_store_bytes) \
  X(global_atomic_requests) X(shared_atomic_requests) \
  X(shared_load_requests) X(shared_load_wavefronts) X(shared_load_bank_conflicts) \
  X(shared_store_requests) X(shared_store_wavefronts) X(shared_store_bank_conflicts) \
  X(constant_load_requests) X(local_load_requests) X(local_store_requests) \
  X(matrix_instructions) X(matrix_multiply_adds) X(async_copies) X(async_copy_bytes) \
  X(overlapped_copy_bytes) X(remote_shared_requests) X(peer_bytes)
// clang-format on

namespace wbw {

inline constexpr std::array kHostCounters{"allocations",
                                          "bytes_allocated",
                                          "bytes_copied_between_devices",
                                          "bytes_copied_on_device",
                                          "bytes_copied_to_device",
                                          "bytes_copied_to_host",
                                          "copies",
                                          "frees",
                                          "launches",
                                          "synchronisations"};

}  // namespace wbw
