// expect: race
// Two heats of a race have their times in order. Each runner finds a place in the joint list.
#include <course/check.hpp>
#include <cstdio>

constexpr int kRunners = 4;

// [kernel]
// How many of a heat's times are below `time`.
__device__ int count_below(const int* times, int time) {
  int low = 0;
  int high = kRunners;
  while (low < high) {  // The answer is always from low to high, both included.
    const int middle = (low + high) / 2;
    if (times[middle] < time) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

// A block for each heat. The runners of the first are A to D, and those of the second a to d.
__global__ void join(const int* first, const int* second, int* names) {
  const int* ours = blockIdx.x == 0 ? first : second;
  const int* theirs = blockIdx.x == 0 ? second : first;
  const int place = threadIdx.x + count_below(theirs, ours[threadIdx.x]);  // Wrong: ties.
  names[place] = (blockIdx.x == 0 ? 'A' : 'a') + threadIdx.x;
}
// [kernel]

int main() {
  const int times[2 * kRunners] = {51, 54, 55, 59, 52, 53, 55, 57};
  int* cells = nullptr;
  int* names = nullptr;
  CUDA_CHECK(cudaMallocManaged(&cells, sizeof times));
  CUDA_CHECK(cudaMallocManaged(&names, sizeof times));
  for (int i = 0; i < 2 * kRunners; ++i) {
    cells[i] = times[i];
    names[i] = '-';
  }
  join<<<2, kRunners>>>(cells, cells + kRunners, names);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());
  for (int i = 0; i < 2 * kRunners; ++i) std::printf("%c ", names[i]);
  std::printf("\n");
  CUDA_CHECK(cudaFree(names));
  CUDA_CHECK(cudaFree(cells));
}
