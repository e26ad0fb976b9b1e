#include "flash_tensor_cores.hpp"

#include <cmath>
#include <course/check.hpp>

constexpr int kThreads = 128;
// A warp has two bands of 16 queries, so each fragment of keys or values that it loads serves both.
constexpr int kBands = 2;
constexpr int kQueries = kThreads / 32 * kBands * 16;
constexpr int kKeys = 64;
// log2(e) / sqrt(128). The hardware's exponential is a power of 2.
constexpr float kScale = 1.44269504f / 11.3137085f;
// Any level will do in place of the maximum, if the weights fit a half. These stay below 2^8.
constexpr float kHeadroom = 8;

// The 8 spare halves put the eight rows of each ldmatrix on different banks.
using Row = half[kWideHeadSize + 8];

__device__ unsigned shared_address(const void* pointer) {
  return __cvta_generic_to_shared(pointer);
}

// The block starts to copy rows from `first` on. Past the end it repeats the last, which is finite.
template <int kRows>
__device__ void start_copy(Row* tile, const half* matrix, int first, int length) {
  const int column = threadIdx.x % 16 * 8;
#pragma unroll
  for (int step = 0; step < kRows; step += kThreads / 16) {
    const int row = step + threadIdx.x / 16;
    const half* from = matrix + (min(first + row, length - 1) * kWideHeadSize + column);
    asm volatile(
        "cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(shared_address(&tile[row][column])),
        "l"(from)
        : "memory");
  }
}

// Waits for the whole block's copies.
__device__ void finish_copies() {
  asm volatile("cp.async.wait_all;" ::: "memory");
  __syncthreads();
}

__device__ void ldmatrix(unsigned (&to)[4], const half* row) {
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])
               : "r"(shared_address(row))
               : "memory");
}

// The three loads take the 16 x 16 halves from `column` on, in the first 16 of `rows`.
__device__ void load_a(unsigned (&a)[4], const Row* rows, int column) {
  const int lane = threadIdx.x % 32;
  ldmatrix(a, &rows[lane % 16][column + lane / 16 * 8]);
}

// Two fragments of b, for a product that sums along each row: b[0] and b[1] have rows 0 to 7.
__device__ void load_keys(unsigned (&b)[4], const Row* rows, int column) {
  const int lane = threadIdx.x % 32;
  ldmatrix(b, &rows[lane / 16 * 8 + lane % 8][column + lane / 8 % 2 * 8]);
}

// Two fragments of b, for a product that sums down each column: b[0] and b[1] have the first 8.
__device__ void load_values(unsigned (&b)[4], const Row* rows, int column) {
  const int lane = threadIdx.x % 32;
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(b[0]), "=r"(b[1]), "=r"(b[2]), "=r"(b[3])
               : "r"(shared_address(&rows[lane % 16][column + lane / 16 * 8]))
               : "memory");
}

__device__ void mma(float (&c)[4], const unsigned (&a)[4], unsigned b0, unsigned b1) {
  asm volatile(
      "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
      "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b0), "r"(b1));
}

__device__ unsigned pack(float first, float second) {
  unsigned pair = 0;
  asm("cvt.rn.f16x2.f32 %0, %1, %2;" : "=r"(pair) : "f"(second), "f"(first));
  return pair;
}

__device__ float power_of_2(float exponent) {
  float power = 0;
  asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(power) : "f"(exponent));
  return power;
}

// A lane's share of 16 queries. Element e of a fragment is in its row e / 2, of two.
struct Band {
  float scores[kKeys / 8][4];  // Of the present tile.
  float weighted[kWideHeadSize / 8][4];
  float level[2];  // What has been subtracted from the scaled scores.
  float sum[2];    // Of this lane's weights only.
};

__device__ void find_scores(Band (&bands)[kBands], const Row* queries, const Row* keys) {
#pragma unroll
  for (int m = 0; m < kBands; ++m) {
#pragma unroll
    for (int i = 0; i < kKeys / 2; ++i) bands[m].scores[i / 4][i % 4] = 0;
  }
#pragma unroll
  for (int d = 0; d < kWideHeadSize; d += 16) {
    unsigned a[kBands][4];
#pragma unroll
    for (int m = 0; m < kBands; ++m) load_a(a[m], queries + 16 * m, d);
#pragma unroll
    for (int n = 0; n < kKeys / 8; n += 2) {
      unsigned b[4];
      load_keys(b, keys + 8 * n, d);
#pragma unroll
      for (int m = 0; m < kBands; ++m) {
        mma(bands[m].scores[n], a[m], b[0], b[1]);
        mma(bands[m].scores[n + 1], a[m], b[2], b[3]);
      }
    }
  }
}

__device__ void mask_scores(Band& band, int keys_left) {
#pragma unroll
  for (int i = 0; i < kKeys / 2; ++i) {
    const int key = i / 4 * 8 + threadIdx.x % 4 * 2 + i % 2;
    if (key >= keys_left) band.scores[i / 4][i % 4] = -INFINITY;
  }
}

__device__ void raise_level(Band& band, int row, float highest) {
  // Four neighbouring lanes share a row.
  highest = fmaxf(highest, __shfl_xor_sync(0xffffffff, highest, 1));
  highest = fmaxf(highest, __shfl_xor_sync(0xffffffff, highest, 2));
  const float level = fmaxf(band.level[row], highest);
  const float shrink = power_of_2(band.level[row] - level);
  band.level[row] = level;
  band.sum[row] *= shrink;
#pragma unroll
  for (int i = 0; i < kWideHeadSize / 4; ++i) band.weighted[i / 2][2 * row + i % 2] *= shrink;
}

// After the first tile this seldom has anything to shrink.
__device__ void keep_levels(Band (&bands)[kBands]) {
  float highest[2 * kBands];
  bool is_too_high = false;
#pragma unroll
  for (int r = 0; r < 2 * kBands; ++r) {
    highest[r] = -INFINITY;
#pragma unroll
    for (int i = 0; i < kKeys / 4; ++i) {
      highest[r] = fmaxf(highest[r], bands[r / 2].scores[i / 2][r % 2 * 2 + i % 2]);
    }
    highest[r] *= kScale;
    is_too_high |= highest[r] > bands[r / 2].level[r % 2] + kHeadroom;
  }
  if (!__any_sync(0xffffffff, is_too_high)) return;
#pragma unroll
  for (int r = 0; r < 2 * kBands; ++r) raise_level(bands[r / 2], r % 2, highest[r]);
}

// Two neighbouring fragments of scores lie in the lanes just as one fragment of a must.
__device__ void make_weights(unsigned (&a)[4], Band& band, int n) {
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    const int row = i % 2;
    const float first = power_of_2(band.scores[n + i / 2][2 * row] * kScale - band.level[row]);
    const float second = power_of_2(band.scores[n + i / 2][2 * row + 1] * kScale - band.level[row]);
    band.sum[row] += first + second;
    a[i] = pack(first, second);
  }
}

__device__ void add_values(Band (&bands)[kBands], const Row* values) {
#pragma unroll
  for (int n = 0; n < kKeys / 8; n += 2) {
    unsigned a[kBands][4];
#pragma unroll
    for (int m = 0; m < kBands; ++m) make_weights(a[m], bands[m], n);
#pragma unroll
    for (int c = 0; c < kWideHeadSize / 8; c += 2) {
      unsigned b[4];
      load_values(b, values + 8 * n, 8 * c);
#pragma unroll
      for (int m = 0; m < kBands; ++m) {
        mma(bands[m].weighted[c], a[m], b[0], b[1]);
        mma(bands[m].weighted[c + 1], a[m], b[2], b[3]);
      }
    }
  }
}

__device__ void store_band(const Band& band, half* out, int first, int length) {
#pragma unroll
  for (int row = 0; row < 2; ++row) {
    float sum = band.sum[row];
    sum += __shfl_xor_sync(0xffffffff, sum, 1);
    sum += __shfl_xor_sync(0xffffffff, sum, 2);
    const float scale = 1 / sum;
    const int query = first + 8 * row + threadIdx.x % 32 / 4;
    if (query >= length) continue;
    unsigned* pairs = reinterpret_cast<unsigned*>(out + query * kWideHeadSize) + threadIdx.x % 4;
#pragma unroll
    for (int c = 0; c < kWideHeadSize / 8; ++c) {
      pairs[4 * c] = pack(band.weighted[c][2 * row] * scale, band.weighted[c][2 * row + 1] * scale);
    }
  }
}

__global__ void __launch_bounds__(kThreads)
    attend(const half* queries, const half* keys, const half* values, half* out, int length) {
  extern __shared__ float4 memory[];
  Row* query_tile = reinterpret_cast<Row*>(memory);
  Row* key_tile = query_tile + kQueries;
  Row* value_tile = key_tile + kKeys;
  const size_t head = static_cast<size_t>(blockIdx.y) * length * kWideHeadSize;
  const int first = blockIdx.x * kQueries;
  const int own = threadIdx.x / 32 * kBands * 16;  // This warp's first row of the tile.

  start_copy<kQueries>(query_tile, queries + head, first, length);
  start_copy<kKeys>(key_tile, keys + head, 0, length);
  Band bands[kBands] = {};
#pragma unroll
  for (int r = 0; r < 2 * kBands; ++r) bands[r / 2].level[r % 2] = -INFINITY;

  // Each product hides the copy of the tile that the other needs.
  for (int start = 0; start < length; start += kKeys) {
    finish_copies();  // The keys are here, and everyone has finished with the old values.
    start_copy<kKeys>(value_tile, values + head, start, length);
    find_scores(bands, query_tile + own, key_tile);

    finish_copies();  // The values are here, and everyone has finished with the keys.
    if (start + kKeys < length) {
      start_copy<kKeys>(key_tile, keys + head, start + kKeys, length);
    } else {
#pragma unroll
      for (int m = 0; m < kBands; ++m) mask_scores(bands[m], length - start);
    }
    keep_levels(bands);
    add_values(bands, value_tile);
  }

#pragma unroll
  for (int m = 0; m < kBands; ++m) store_band(bands[m], out + head, first + own + 16 * m, length);
}

void flash_tensor_cores(const half* queries, const half* keys, const half* values, half* out,
                        int heads, int length) {
  constexpr int kBytes = (kQueries + 2 * kKeys) * sizeof(Row);
  CUDA_CHECK(cudaFuncSetAttribute(attend, cudaFuncAttributeMaxDynamicSharedMemorySize, kBytes));
  const dim3 grid((length + kQueries - 1) / kQueries, heads);
  attend<<<grid, kThreads, kBytes>>>(queries, keys, values, out, length);
  CUDA_CHECK(cudaGetLastError());
}
