// A tile belongs to a single warp, which stages keys and values together.
#include "radix_sort.hpp"

#include <course/check.hpp>

constexpr unsigned kAll = 0xffffffff;
constexpr int kTile = 2048;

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
                     unsigned* values_out, int n, int shift, const int* table) {
  __shared__ int next[256];
  __shared__ int offsets[256];
  __shared__ uint2 pairs[kTile];
  const int lane = threadIdx.x;
  const int start = blockIdx.x * kTile;
  const int size = min(kTile, n - start);

  // This tile's keys with a digit end where the next tile's begin, or else the next digit's.
  int carry = 0;
  for (int digit = lane; digit < 256; digit += 32) {
    const int* place = &table[blockIdx.x * 256 + digit];
    const int end = start + size < n ? place[256] : digit < 255 ? table[digit + 1] : n;
    const int here = end - *place;
    int sum = here;
    for (int d = 1; d < 32; d *= 2) {
      const int lower = __shfl_up_sync(kAll, sum, d);
      if (lane >= d) sum += lower;
    }
    next[digit] = carry + sum - here;
    offsets[digit] = *place - next[digit];
    carry += __shfl_sync(kAll, sum, 31);
  }
  __syncwarp();

  for (int k = lane; k - lane < size; k += 32) {
    const unsigned key = k < size ? keys[start + k] : 0;
    const int digit = k < size ? key >> shift & 255 : 256;
    const unsigned same = __match_any_sync(kAll, digit);
    const int leader = __ffs(same) - 1;
    int slot = lane == leader && k < size ? atomicAdd(&next[digit], __popc(same)) : 0;
    slot = __shfl_sync(kAll, slot, leader) + __popc(same & ((1u << lane) - 1));
    if (k < size) pairs[slot] = make_uint2(key, values ? values[start + k] : 0);
    __syncwarp();
  }
  for (int slot = lane; slot < size; slot += 32) {
    const uint2 pair = pairs[slot];
    const int place = slot + offsets[pair.x >> shift & 255];
    keys_out[place] = pair.x;
    if (values) values_out[place] = pair.y;
  }
}

void radix_sort(const unsigned* keys, const unsigned* values, unsigned* keys_out,
                unsigned* values_out, int n, unsigned* scratch) {
  const int tiles = (n - 1) / kTile + 1;
  int* table = reinterpret_cast<int*>(scratch + 2 * n);
  const auto pass = [&](const unsigned* from, const unsigned* values_from, unsigned* to,
                        unsigned* values_to, int shift) {
    count<<<tiles, 256>>>(from, n, shift, table);
    scan<<<1, 256>>>(table, tiles);
    deal<<<tiles, 32>>>(from, values_from, to, values_to, n, shift, table);
    CUDA_CHECK(cudaGetLastError());
  };
  unsigned* spare_values = values ? scratch + n : nullptr;
  pass(keys, values, scratch, spare_values, 0);
  pass(scratch, spare_values, keys_out, values_out, 8);
  pass(keys_out, values_out, scratch, spare_values, 16);
  pass(scratch, spare_values, keys_out, values_out, 24);
}
