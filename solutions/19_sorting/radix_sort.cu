#include "radix_sort.hpp"

#include <climits>
#include <course/check.hpp>

constexpr int kLanes = 32;
constexpr unsigned kAllLanes = 0xffffffff;
constexpr int kDigits = 256;
constexpr int kThreads = kDigits;  // Thread d looks after digit d.
constexpr int kWarps = kThreads / kLanes;
// A warp takes kRows rows of 32 keys, which follow each other in the array. A large tile has long
// runs of each digit.
constexpr int kRows = 32;
constexpr int kTile = kThreads * kRows;

__device__ int digit_of(unsigned key, int shift) { return key >> shift & (kDigits - 1); }

// The last tile is filled up with the largest key. Those come last, so their places are n and over.
__device__ void load_rows(const unsigned* array, int n, unsigned (&rows)[kRows]) {
  const int warp = threadIdx.x / kLanes;
  const int first = blockIdx.x * kTile + warp * kRows * kLanes + threadIdx.x % kLanes;
#pragma unroll
  for (int r = 0; r < kRows; ++r) {
    rows[r] = r * kLanes < n - first ? array[first + r * kLanes] : UINT_MAX;
  }
}

// The sum of `value` over the threads before this one. The whole block calls it.
__device__ int sum_before(int value) {
  __shared__ int warp_totals[kLanes];
  const int lane = threadIdx.x % kLanes;
  const int warp = threadIdx.x / kLanes;
  int sum = value;
  for (int distance = 1; distance < kLanes; distance *= 2) {
    const int earlier = __shfl_up_sync(kAllLanes, sum, distance);
    if (lane >= distance) sum += earlier;
  }
  __syncthreads();  // Everyone has finished with the totals of the last call.
  if (lane == kLanes - 1) warp_totals[warp] = sum;
  __syncthreads();
  for (int other = 0; other < warp; ++other) sum += warp_totals[other];
  return sum - value;
}

// The table has a row for each tile, and a column for each digit.
__global__ void count_kernel(const unsigned* keys, int n, int shift, int* table) {
  __shared__ int counts[kDigits];
  unsigned rows[kRows];
  load_rows(keys, n, rows);
  counts[threadIdx.x] = 0;
  __syncthreads();
#pragma unroll
  for (const unsigned key : rows) atomicAdd(&counts[digit_of(key, shift)], 1);
  __syncthreads();
  table[blockIdx.x * kDigits + threadIdx.x] = counts[threadIdx.x];
}

// Turns each count into the sum of those above it, and stores each column's total. A block takes
// one sector's worth of columns, and cuts them into bands, with a thread for each.
constexpr int kColumns = 8;
constexpr int kMostBands = 128;
__global__ void __launch_bounds__(1024) scan_kernel(int* table, int tiles, int* totals) {
  __shared__ int band_totals[kMostBands][kColumns];
  const int digit = blockIdx.x * kColumns + threadIdx.x;
  const int each = (tiles + blockDim.y - 1) / blockDim.y;
  const int first = threadIdx.y * each;
  const int end = min(first + each, tiles);
  int* column = table + digit;
  int sum = 0;
  for (int tile = first; tile < end; ++tile) sum += column[tile * kDigits];
  band_totals[threadIdx.y][threadIdx.x] = sum;
  __syncthreads();

  sum = 0;
  for (int band = 0; band < threadIdx.y; ++band) sum += band_totals[band][threadIdx.x];
  for (int start = first; start < end; start += kRows) {
    int counts[kRows];
#pragma unroll
    for (int r = 0; r < kRows; ++r) counts[r] = start + r < end ? column[(start + r) * kDigits] : 0;
#pragma unroll
    for (int r = 0; r < kRows; ++r) {
      if (start + r < end) column[(start + r) * kDigits] = sum;
      sum += counts[r];
    }
  }
  if (threadIdx.y == blockDim.y - 1) totals[digit] = sum;
}

// The lanes in which `bit` is 0, or those in which it is not, whichever include this lane. Written
// in C++ with __ballot_sync, it takes twice the instructions.
__device__ unsigned lanes_that_agree(int bit) {
  unsigned lanes;
  asm volatile(
      "{ .reg .pred is_set;"
      "  setp.ne.s32 is_set, %1, 0;"
      "  vote.sync.ballot.b32 %0, is_set, 0xffffffff;"
      "  @!is_set not.b32 %0, %0; }"
      : "=r"(lanes)
      : "r"(bit));
  return lanes;
}

// What __match_any_sync returns. On random digits, eight ballots are much faster.
__device__ unsigned lanes_with(int digit) {
  unsigned same = kAllLanes;
#pragma unroll
  for (int bit = 1; bit < kDigits; bit *= 2) same &= lanes_that_agree(digit & bit);
  return same;
}

// As atomicAdd(&counts[digit], 1), but the lanes get their numbers in order. A whole warp calls it.
__device__ int take_in_order(int* counts, int digit) {
  const int lane = threadIdx.x % kLanes;
  const unsigned same = lanes_with(digit);
  const int number = counts[digit] + __popc(same & ((1u << lane) - 1));
  __syncwarp();  // All have read the counter before the highest of them moves it on.
  if (same >> lane == 1) counts[digit] = number + 1;
  __syncwarp();
  return number;
}

// It is compiled twice, so that keys without values pay nothing for them.
template <bool kHasValues>
__global__ void __launch_bounds__(kThreads, 2)
    scatter_kernel(const unsigned* keys, const unsigned* values, unsigned* keys_out,
                   unsigned* values_out, int n, int shift, const int* table, const int* totals) {
  // At first each warp's counts, and then the slot of its first key with each digit.
  __shared__ int counts[kWarps][kDigits];
  __shared__ unsigned staged[kTile];
  // For each digit, what turns a slot of `staged` into a place in the result.
  __shared__ int offsets[kDigits];
  const int t = threadIdx.x;
  int* our_counts = counts[t / kLanes];
  unsigned rows[kRows];
  load_rows(keys, n, rows);
  const int in_earlier_tiles = table[blockIdx.x * kDigits + t];
  const int first_place = sum_before(totals[t]) + in_earlier_tiles;

  for (int warp = 0; warp < kWarps; ++warp) counts[warp][t] = 0;
  __syncthreads();
  // A key's rank is how many keys with its digit come before it in its warp.
  int ranks[kRows];
#pragma unroll
  for (int r = 0; r < kRows; ++r) ranks[r] = take_in_order(our_counts, digit_of(rows[r], shift));
  __syncthreads();

  // In the tile, smaller digits come first, and then this digit in earlier warps.
  int in_tile = 0;
  for (int warp = 0; warp < kWarps; ++warp) in_tile += counts[warp][t];
  int start = sum_before(in_tile);
  offsets[t] = first_place - start;
  for (int warp = 0; warp < kWarps; ++warp) {
    const int count = counts[warp][t];
    counts[warp][t] = start;
    start += count;
  }
  __syncthreads();

  int slots[kRows];
#pragma unroll
  for (int r = 0; r < kRows; ++r) {
    slots[r] = our_counts[digit_of(rows[r], shift)] + ranks[r];
    staged[slots[r]] = rows[r];
  }
  if (kHasValues) load_rows(values, n, rows);
  __syncthreads();  // The tile is in order.

  // Neighbouring slots mostly have the same digit, and so neighbouring places.
  int places[kRows];
#pragma unroll
  for (int r = 0; r < kRows; ++r) {
    const int slot = r * kThreads + t;
    const unsigned key = staged[slot];
    places[r] = slot + offsets[digit_of(key, shift)];
    if (places[r] < n) keys_out[places[r]] = key;
  }
  if (!kHasValues) return;

  __syncthreads();  // The keys have left, and the values take the same way.
#pragma unroll
  for (int r = 0; r < kRows; ++r) staged[slots[r]] = rows[r];
  __syncthreads();
#pragma unroll
  for (int r = 0; r < kRows; ++r) {
    if (places[r] < n) values_out[places[r]] = staged[r * kThreads + t];
  }
}

void radix_sort(const unsigned* keys, const unsigned* values, unsigned* keys_out,
                unsigned* values_out, int n, unsigned* scratch) {
  const int tiles = (n + kTile - 1) / kTile;
  const dim3 scan_block(kColumns, min(tiles, kMostBands));
  const int whole_rows = (n + kLanes - 1) / kLanes * kLanes;  // Keeps each array's rows aligned.
  unsigned* spare_keys = scratch;
  unsigned* spare_values = scratch + whole_rows;
  int* totals = reinterpret_cast<int*>(scratch + 2 * whole_rows);
  int* table = totals + kDigits;
  const auto scatter = values != nullptr ? scatter_kernel<true> : scatter_kernel<false>;

  for (int pass = 0; pass < 4; ++pass) {
    const int shift = 8 * pass;
    unsigned* keys_to = pass % 2 == 0 ? spare_keys : keys_out;
    unsigned* values_to = pass % 2 == 0 ? spare_values : values_out;
    count_kernel<<<tiles, kThreads>>>(keys, n, shift, table);
    scan_kernel<<<kDigits / kColumns, scan_block>>>(table, tiles, totals);
    scatter<<<tiles, kThreads>>>(keys, values, keys_to, values_to, n, shift, table, totals);
    CUDA_CHECK(cudaGetLastError());
    keys = keys_to;
    values = values_to;
  }
}
