// The constants of the estimate: the [speeds] of a card's file, which bench/estimate/speeds.cu
// measures. Times are in cycles unless the name says otherwise.
#pragma once

namespace wbw::estimate {

// clang-format off
#define WBW_SPEEDS(X)                                                                              \
  X(launch_microseconds) /* An empty kernel between two events */                                  \
  X(call_microseconds)   /* The least from one launch of a series to the next */                   \
  X(gap_microseconds)    /* From the end of one to the start of the next */                        \
  X(block_start)         /* The least between the starts of two blocks on a multiprocessor */      \
  X(block_latency)       /* From a block's end to the start of the one that takes its place */     \
  /* For how long one instruction of one warp keeps a part of a multiprocessor busy */             \
  X(instruction) X(logic) X(double_precision) X(special) X(shuffle) X(barrier)                     \
  X(division) X(square_root) X(integer_division) X(exponential) X(function) X(power)               \
  X(double_division) X(double_function)                                                            \
  X(shared_atomic) X(shared_float_atomic)                                                          \
  X(shared_atomic_clash) /* For each lane of those that want one bank */                           \
  /* How long a warp waits for a result */                                                         \
  X(instruction_latency) X(double_latency) X(special_latency) X(shared_latency)                    \
  X(barrier_latency) X(branch_latency) X(l1_latency) X(l2_latency) X(memory_latency)               \
  X(read_share) X(copy_share) /* Of the memory's theoretical bandwidth */                          \
  X(lone_sector_bytes)   /* What reading one sector of a line costs the memory */                  \
  X(partial_write_bytes) /* And writing a part of a sector */                                      \
  X(l1_line)             /* For each 128-byte line of a request */                                 \
  X(port_sector)         /* For each sector between one multiprocessor and the L2 cache */         \
  /* What the L2 cache takes, while every multiprocessor asks the same of it */                    \
  X(l2_read_sector) X(l2_read_line) X(l2_write_sector) X(l2_write_line) X(atomic_sector)           \
  X(atomic_same_address) /* For each float, however many multiprocessors there are */              \
  X(atomic_same_line)    /* For each request, likewise */                                          \
  X(atomic_queue_bytes)  /* The stretch of memory whose atomics take turns */                      \
  X(l2_share)            /* Of its size, the data that it can keep for all multiprocessors */      \
  X(overlap)             /* The p of (busy^p + waiting^p)^(1/p); at 1 nothing overlaps */          \
  X(products) X(warpgroup_products) /* A multiprocessor's multiply-adds of halves in a cycle */
// clang-format on

struct Speeds {
#define WBW_MEMBER(name) double name;
  WBW_SPEEDS(WBW_MEMBER)
#undef WBW_MEMBER
};

}  // namespace wbw::estimate
