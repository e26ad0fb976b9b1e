// A tile is one warp, and a ballot tells each lane how far back its segment reaches. The tiles are
// scanned alone, and mended afterwards.
#include "segmented_scan.hpp"

#include <course/check.hpp>

// The heads at this lane and below it.
__device__ unsigned heads_so_far(const unsigned char* heads, int i, int n) {
  return __ballot_sync(~0U, i < n && heads[i]) & ~0U >> (31 - threadIdx.x);
}

__global__ void scan_alone(const float* in, const unsigned char* heads, float* out, int n,
                           float* tails, unsigned char* cut) {
  const int lane = threadIdx.x;
  const int i = blockIdx.x * 32 + lane;
  const unsigned seen = heads_so_far(heads, i, n);
  const int start = 31 - __clz(seen | 1);
  float sum = i < n ? in[i] : 0;
  for (int reach = 1; reach < 32; reach *= 2) {
    const float left = __shfl_up_sync(~0U, sum, reach);
    if (lane - reach >= start) sum += left;
  }
  if (i < n) out[i] = sum;
  if (lane == 31) {
    tails[blockIdx.x] = sum;
    cut[blockIdx.x] = seen != 0;
  }
}

__global__ void mend(const unsigned char* heads, float* out, int n, const float* tails) {
  const int i = (blockIdx.x + 1) * 32 + threadIdx.x;
  if (heads_so_far(heads, i, n) == 0 && i < n) out[i] += tails[blockIdx.x];
}

void segmented_scan(const float* in, const unsigned char* heads, float* out, int n,
                    float* scratch) {
  if (n == 0) return;
  const int tiles = (n + 31) / 32;
  auto* const cut = reinterpret_cast<unsigned char*>(scratch + tiles);
  scan_alone<<<tiles, 32>>>(in, heads, out, n, scratch, cut);
  if (tiles > 1) {
    segmented_scan(scratch, cut, scratch, tiles, scratch + 2 * tiles);
    mend<<<tiles - 1, 32>>>(heads, out, n, scratch);
  }
  CUDA_CHECK(cudaGetLastError());
}
