// Copy n keys in the order of their digit, (key >> shift) & 255. Keys with the same digit stay in
// the order that they had. Each value goes where its key goes; `values` is null if there are none.
//
// Counting and scanning are done for you. Afterwards totals[d] is how many keys have digit d, and
// table[tile * 256 + d] is how many of those lie in the tiles before `tile`.
//
// For full marks, make at most 96 loads and warp operations for each row of 32 keys. So a key
// cannot be compared with every other in its tile. Nor may each key take a ticket with an atomic:
// tickets come in any order, even if they look right on the emulator.
#include "radix_pass.hpp"

#include <climits>
#include <course/check.hpp>

constexpr int kLanes = 32;
constexpr unsigned kAllLanes = 0xffffffff;
constexpr int kDigits = 256;
constexpr int kThreads = kDigits;  // Thread d looks after digit d.
// A warp takes kRows rows of 32 keys, which follow each other in the array.
constexpr int kRows = 16;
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

__global__ void scatter_kernel(const unsigned* keys, const unsigned* values, unsigned* keys_out,
                               unsigned* values_out, int n, int shift, const int* table,
                               const int* totals) {
  unsigned rows[kRows];
  load_rows(keys, n, rows);
  // TODO: For each key, find how many with its digit come before it in its warp.
  // TODO: Find where each warp's first key with each digit goes.
  // TODO: Store the keys and their values.
}

void radix_pass(const unsigned* keys, const unsigned* values, unsigned* keys_out,
                unsigned* values_out, int n, int shift, int* scratch) {
  const int tiles = (n + kTile - 1) / kTile;
  const dim3 scan_block(kColumns, min(tiles, kMostBands));
  int* totals = scratch;
  int* table = scratch + kDigits;
  count_kernel<<<tiles, kThreads>>>(keys, n, shift, table);
  scan_kernel<<<kDigits / kColumns, scan_block>>>(table, tiles, totals);
  scatter_kernel<<<tiles, kThreads>>>(keys, values, keys_out, values_out, n, shift, table, totals);
  CUDA_CHECK(cudaGetLastError());
}
