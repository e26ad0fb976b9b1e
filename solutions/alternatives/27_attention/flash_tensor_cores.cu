// 16 queries to a warp and 16 keys to a tile, with ordinary loads in place of cp.async and
// ldmatrix.
#include "flash_tensor_cores.hpp"

#include <course/check.hpp>

__device__ unsigned word(half2 pair) { return *reinterpret_cast<const unsigned*>(&pair); }

__device__ unsigned word_at(const half* two) { return *reinterpret_cast<const unsigned*>(two); }

__device__ void mma(float* c, const unsigned* a, unsigned b0, unsigned b1) {
  asm volatile(
      "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
      "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b0), "r"(b1));
}

__global__ void flash(const half* q, const half* k, const half* v, half* out, int length) {
  __shared__ __align__(16) half ks[16][136];
  __shared__ __align__(16) half vs[16][136];
  const size_t base = blockIdx.y * static_cast<size_t>(length) * 128;
  const int g = threadIdx.x / 4;
  const int t = threadIdx.x % 4 * 2;
  const int row = blockIdx.x * 64 + threadIdx.y * 16 + g;
  unsigned mine[8][4];
  for (int i = 0; i < 32; ++i) {
    const int y = row + i % 2 * 8;
    mine[i / 4][i % 4] = y < length ? word_at(q + base + y * 128 + i / 2 * 8 + t) : 0;
  }
  float total[16][4] = {};
  float top[2] = {-1e30f, -1e30f};
  float sum[2] = {};
  for (int start = 0; start < length; start += 16) {
    __syncthreads();
    for (int i = threadIdx.y * 32 + threadIdx.x; i < 256; i += 128) {
      const bool exists = start + i / 16 < length;
      const size_t at = base + start * 128 + i * 8;
      *reinterpret_cast<int4*>(ks[i / 16] + i % 16 * 8) =
          exists ? *reinterpret_cast<const int4*>(k + at) : int4{};
      *reinterpret_cast<int4*>(vs[i / 16] + i % 16 * 8) =
          exists ? *reinterpret_cast<const int4*>(v + at) : int4{};
    }
    __syncthreads();
    float s[2][4] = {};
    for (int i = 0; i < 16; ++i) {
      const half* key = &ks[i % 2 * 8 + g][i / 2 * 16 + t];
      mma(s[i % 2], mine[i / 2], word_at(key), word_at(key + 8));
    }
    unsigned p[4];
    for (int r = 0; r < 2; ++r) {
      float w[4];
      float new_top = top[r];
      for (int i = 0; i < 4; ++i) {
        const bool exists = start + i / 2 * 8 + t + i % 2 < length;
        w[i] = exists ? s[i / 2][2 * r + i % 2] / sqrtf(128) : -1e30f;
        new_top = fmaxf(new_top, w[i]);
      }
      for (int d = 1; d < 4; d *= 2) new_top = fmaxf(new_top, __shfl_xor_sync(~0U, new_top, d));
      const float old = expf(top[r] - new_top);
      top[r] = new_top;
      sum[r] *= old;
      for (int i = 0; i < 32; ++i) total[i / 2][2 * r + i % 2] *= old;
      for (float& weight : w) sum[r] += weight = expf(weight - new_top);
      p[r] = word(__floats2half2_rn(w[0], w[1]));
      p[r + 2] = word(__floats2half2_rn(w[2], w[3]));
    }
    for (int c = 0; c < 16; ++c) {
      const int x = 8 * c + g;
      mma(total[c], p, word(__halves2half2(vs[t][x], vs[t + 1][x])),
          word(__halves2half2(vs[t + 8][x], vs[t + 9][x])));
    }
  }
  for (int r = 0; r < 2; ++r) {
    for (int d = 1; d < 4; d *= 2) sum[r] += __shfl_xor_sync(~0U, sum[r], d);
    for (int i = 0; i < 32 && row + 8 * r < length; ++i) {
      out[base + (row + 8 * r) * 128 + i / 2 * 8 + t + i % 2] =
          __float2half(total[i / 2][2 * r + i % 2] / sum[r]);
    }
  }
}

void flash_tensor_cores(const half* queries, const half* keys, const half* values, half* out,
                        int heads, int length) {
  flash<<<dim3((length + 63) / 64, heads), dim3(32, 4)>>>(queries, keys, values, out, length);
  CUDA_CHECK(cudaGetLastError());
}
