// Each block finds its own two cuts, and then searches for every key of its tile. Nothing is merged
// in a loop, so the stores are coalesced as they are.
#include "merge_path.hpp"

#include <course/check.hpp>

constexpr int kTile = 2048;

__device__ int cut(const int* a, int a_count, const int* b, int b_count, int k) {
  int taken = max(0, k - b_count);
  for (int leap = 1 << (31 - __clz(max(k, 1))); leap > 0; leap /= 2) {
    const int more = taken + leap;
    if (more <= min(k, a_count) && a[more - 1] <= b[k - more]) taken = more;
  }
  return taken;
}

__global__ void all_cuts(Sorted a, Sorted b, int step, int* cuts) {
  const int n = a.count + b.count;
  const long long k = (blockIdx.x * 64LL + threadIdx.x) * step;
  if (k - step < n) cuts[k / step] = cut(a.keys, a.count, b.keys, b.count, k < n ? k : n);
}

void find_cuts(Sorted a, Sorted b, int step, int* cuts) {
  all_cuts<<<((a.count + b.count) / step + 1) / 64 + 1, 64>>>(a, b, step, cuts);
  CUDA_CHECK(cudaGetLastError());
}

__global__ void pick(Sorted a, Sorted b, int* out) {
  __shared__ int ends[2];
  __shared__ int our_a[kTile];
  __shared__ int our_b[kTile];
  const int t = threadIdx.x;
  const int start = blockIdx.x * kTile;
  const int count = min(kTile, a.count + b.count - start);
  if (t < 2) ends[t] = cut(a.keys, a.count, b.keys, b.count, start + t * count);
  __syncthreads();
  const int a_count = ends[1] - ends[0];
  const int b_count = count - a_count;
  for (int i = t; i < a_count; i += blockDim.x) our_a[i] = a.keys[ends[0] + i];
  for (int j = t; j < b_count; j += blockDim.x) our_b[j] = b.keys[start - ends[0] + j];
  __syncthreads();
  for (int k = t; k < count; k += blockDim.x) {
    const int i = cut(our_a, a_count, our_b, b_count, k);
    const int j = k - i;
    out[start + k] = j == b_count || (i < a_count && our_a[i] <= our_b[j]) ? our_a[i] : our_b[j];
  }
}

void merge_path(Sorted a, Sorted b, int* out, int*) {
  pick<<<(a.count + b.count - 1) / kTile + 1, 512>>>(a, b, out);
  CUDA_CHECK(cudaGetLastError());
}
