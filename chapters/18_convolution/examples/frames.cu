// show: profile
// For each pixel of a tiny film, finds the brightest of every three frames in a row, in three ways.
#include <course/check.hpp>
#include <cstdio>

constexpr int kPixels = 32;
constexpr int kResults = 16;
constexpr int kFrames = kResults + 2;
using Frame = float[kPixels];

// [plain]
__global__ void plain(const Frame* in, Frame* out) {
  const int x = threadIdx.x;
  const int f = blockIdx.x;
  out[f][x] = fmaxf(in[f][x], fmaxf(in[f + 1][x], in[f + 2][x]));
}
// [plain]

// [four]
__global__ void four_each(const Frame* in, Frame* out) {
  const int x = threadIdx.x;
  const int first = 4 * blockIdx.x;
  float brightest[4] = {};
#pragma unroll
  for (int k = 0; k < 4 + 2; ++k) {
    const float value = in[first + k][x];
#pragma unroll
    for (int r = 0; r < 4; ++r) {
      if (k >= r && k - r < 3) brightest[r] = fmaxf(brightest[r], value);
    }
  }
#pragma unroll
  for (int r = 0; r < 4; ++r) out[first + r][x] = brightest[r];
}
// [four]

// [march]
__global__ void march(const Frame* in, Frame* out) {
  const int x = threadIdx.x;
  float behind = in[0][x];
  float here = in[1][x];
  for (int f = 0; f < kResults; ++f) {
    const float ahead = in[f + 2][x];
    out[f][x] = fmaxf(behind, fmaxf(here, ahead));
    behind = here;
    here = ahead;
  }
}
// [march]

void print_and_clear(const char* name, Frame* out) {
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());
  std::printf("%-10s", name);
  for (int f = 0; f < kResults; ++f) {
    std::printf("%3.0f", out[f][0]);
    out[f][0] = 0;
  }
  std::printf("\n");
}

int main() {
  Frame* in = nullptr;
  CUDA_CHECK(cudaMallocManaged(&in, (kFrames + kResults) * sizeof(Frame)));
  Frame* out = in + kFrames;
  std::printf("%-10s", "pixel 0");
  for (int f = 0; f < kFrames; ++f) {
    for (int x = 0; x < kPixels; ++x) in[f][x] = (f * f * f + 7 * x) % 23;
    std::printf("%3.0f", in[f][0]);
  }
  std::printf("\n");
  plain<<<kResults, kPixels>>>(in, out);
  print_and_clear("plain", out);
  four_each<<<kResults / 4, kPixels>>>(in, out);
  print_and_clear("four_each", out);
  march<<<1, kPixels>>>(in, out);
  print_and_clear("march", out);
  CUDA_CHECK(cudaFree(in));
}
