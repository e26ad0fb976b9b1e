// A tile belongs to a single warp, whose lowest lane with each digit takes tickets for them all.
#include "radix_pass.hpp"

#include <course/check.hpp>

constexpr unsigned kAll = 0xffffffff;
constexpr int kTile = 1024;

__global__ void count(const unsigned* keys, int n, int shift, int* table) {
  __shared__ int counts[256];
  counts[threadIdx.x] = 0;
  __syncthreads();
  const int start = blockIdx.x * kTile;
  for (int i = start + threadIdx.x; i < min(start + kTile, n); i += 256) {
    atomicAdd(&counts[keys[i] >> shift & 255], 1);
  }
  __syncthreads();
  table[blockIdx.x * 256 + threadIdx.x] = counts[threadIdx.x];
}

// Each count becomes the place of that tile's first key with that digit.
__global__ void scan(int* table, int tiles) {
  __shared__ int totals[256];
  const int digit = threadIdx.x;
  int total = 0;
  for (int tile = 0; tile < tiles; ++tile) total += table[tile * 256 + digit];
  totals[digit] = total;
  __syncthreads();
  int place = 0;
  for (int smaller = 0; smaller < digit; ++smaller) place += totals[smaller];
  for (int tile = 0; tile < tiles; ++tile) {
    const int here = table[tile * 256 + digit];
    table[tile * 256 + digit] = place;
    place += here;
  }
}

__global__ void deal(const unsigned* keys, const unsigned* values, unsigned* keys_out,
                     unsigned* values_out, int n, int shift, int* table) {
  const int lane = threadIdx.x;
  const int start = blockIdx.x * kTile;
  for (int row = start; row < min(start + kTile, n); row += 32) {
    const int i = row + lane;
    const unsigned present = __ballot_sync(kAll, i < n);
    if (i >= n) return;
    const unsigned key = keys[i];
    const int digit = key >> shift & 255;
    const unsigned same = __match_any_sync(present, digit);
    const int leader = __ffs(same) - 1;
    int place = lane == leader ? atomicAdd(&table[blockIdx.x * 256 + digit], __popc(same)) : 0;
    place = __shfl_sync(present, place, leader) + __popc(same & ((1u << lane) - 1));
    keys_out[place] = key;
    if (values) values_out[place] = values[i];
  }
}

void radix_pass(const unsigned* keys, const unsigned* values, unsigned* keys_out,
                unsigned* values_out, int n, int shift, int* scratch) {
  const int tiles = (n - 1) / kTile + 1;
  count<<<tiles, 256>>>(keys, n, shift, scratch);
  scan<<<1, 256>>>(scratch, tiles);
  deal<<<tiles, 32>>>(keys, values, keys_out, values_out, n, shift, scratch);
  CUDA_CHECK(cudaGetLastError());
}
