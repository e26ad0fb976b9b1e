// machine: two_h100s
// One card makes some squares, and another prints them. With one GPU, it plays both parts.
#include <course/check.hpp>
#include <cstdio>

__global__ void make_squares(int* numbers) { numbers[threadIdx.x] = threadIdx.x * threadIdx.x; }
__global__ void print_four(const int* n) { printf("%d %d %d %d\n", n[0], n[1], n[2], n[3]); }

// [card]
struct Card {
  explicit Card(int number) : device(number) {
    CUDA_CHECK(cudaSetDevice(device));  // All that is made below belongs to it.
    CUDA_CHECK(cudaMalloc(&numbers, 4 * sizeof(int)));
    CUDA_CHECK(cudaStreamCreate(&stream));
    CUDA_CHECK(cudaEventCreateWithFlags(&done, cudaEventDisableTiming));
  }

  int device;
  int* numbers = nullptr;
  cudaStream_t stream = nullptr;
  cudaEvent_t done = nullptr;
};
// [card]

int main() {
  int count = 0;
  CUDA_CHECK(cudaGetDeviceCount(&count));
  const Card maker(0);
  const Card printer(count - 1);

  std::puts("[1]");
  // [copy]
  CUDA_CHECK(cudaSetDevice(maker.device));
  make_squares<<<1, 4, 0, maker.stream>>>(maker.numbers);
  CUDA_CHECK(cudaMemcpyPeerAsync(printer.numbers, printer.device, maker.numbers, maker.device,
                                 4 * sizeof(int), maker.stream));
  CUDA_CHECK(cudaEventRecord(maker.done, maker.stream));

  CUDA_CHECK(cudaSetDevice(printer.device));
  CUDA_CHECK(cudaStreamWaitEvent(printer.stream, maker.done));
  print_four<<<1, 1, 0, printer.stream>>>(printer.numbers);
  CUDA_CHECK(cudaStreamSynchronize(printer.stream));
  // [copy]

  std::puts("[2]");
  // [access]
  int can_reach = 0;
  CUDA_CHECK(cudaDeviceCanAccessPeer(&can_reach, printer.device, maker.device));
  if (can_reach) {
    CUDA_CHECK(cudaDeviceEnablePeerAccess(maker.device, 0));  // For the current device's kernels.
    print_four<<<1, 1, 0, printer.stream>>>(maker.numbers);
  }
  // [access]
  CUDA_CHECK(cudaGetLastError());

  for (const Card& card : {printer, maker}) {
    CUDA_CHECK(cudaStreamSynchronize(card.stream));
    CUDA_CHECK(cudaStreamDestroy(card.stream));
    CUDA_CHECK(cudaEventDestroy(card.done));
    CUDA_CHECK(cudaFree(card.numbers));
  }
}
