// show: profile
// Unpacks runs of colours in two ways: with a thread for each run, and with one for each pixel.
#include <course/check.hpp>
#include <cstdio>

constexpr int kRuns = 64;

// [runs]
__global__ void by_run(const int* starts, const int* colours, int* pixels) {
  const int run = threadIdx.x;
  for (int k = starts[run]; k < starts[run + 1]; ++k) pixels[k] = colours[run];
}
// [runs]

// [pixels]
// The last run that starts at or before pixel k.
__device__ int run_of(const int* starts, int k) {
  int low = 0;
  for (int high = kRuns; high - low > 1;) {
    const int middle = (low + high) / 2;
    if (starts[middle] <= k) {
      low = middle;
    } else {
      high = middle;
    }
  }
  return low;
}

__global__ void by_pixel(const int* starts, const int* colours, int n, int* pixels) {
  const int k = blockIdx.x * blockDim.x + threadIdx.x;
  if (k < n) pixels[k] = colours[run_of(starts, k)];
}
// [pixels]

void print(const char* name, const int* pixels) {
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());
  std::printf("%-9s", name);
  for (int k = 0; k < 24; ++k) std::printf(" %d", pixels[k]);
  std::printf(" ...\n");
}

int main() {
  int* starts = nullptr;
  int* colours = nullptr;
  CUDA_CHECK(cudaMallocManaged(&starts, (kRuns + 1) * sizeof(int)));
  CUDA_CHECK(cudaMallocManaged(&colours, kRuns * sizeof(int)));
  starts[0] = 0;
  for (int run = 0; run < kRuns; ++run) {
    starts[run + 1] = starts[run] + (run % 32 == 7 ? 500 : (run + 2) % 4);
    colours[run] = run % 10;
  }
  const int n = starts[kRuns];
  int* pixels = nullptr;
  CUDA_CHECK(cudaMallocManaged(&pixels, 2 * n * sizeof(int)));
  by_run<<<1, kRuns>>>(starts, colours, pixels);
  print("by run", pixels);
  by_pixel<<<(n + 127) / 128, 128>>>(starts, colours, n, pixels + n);
  print("by pixel", pixels + n);
  CUDA_CHECK(cudaFree(pixels));
  CUDA_CHECK(cudaFree(colours));
  CUDA_CHECK(cudaFree(starts));
}
