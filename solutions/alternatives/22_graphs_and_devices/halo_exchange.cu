// Each strip sends its rows instead of fetching, and all the kernels are in the main streams.
#include "halo_exchange.hpp"

#include <course/check.hpp>

// The grid's rows lie `gap` apart, so that one launch can take both edges.
__global__ void relax(Strip strip, int width, int first, int gap) {
  const int x = blockIdx.y * 64 + threadIdx.x;
  const size_t i = static_cast<size_t>(first + gap * blockIdx.x) * width + x;
  if (x >= width) return;
  const float across = strip.now[x > 0 ? i - 1 : i] + strip.now[x < width - 1 ? i + 1 : i];
  strip.next[i] = 0.25f * (across + strip.now[i - width] + strip.now[i + width]);
}

void queue_step(const std::vector<Strip>& strips, int width) {
  int before = 0;
  CUDA_CHECK(cudaGetDevice(&before));
  const int count = static_cast<int>(strips.size());
  const size_t pitch = width;
  const int columns = (width + 63) / 64;
  std::vector<cudaEvent_t> sent(count);

  for (int k = 0; k < count; ++k) {
    const Strip& me = strips[k];
    CUDA_CHECK(cudaSetDevice(me.device));
    CUDA_CHECK(cudaEventCreate(&sent[k]));
    CUDA_CHECK(cudaEventRecord(sent[k], me.main_stream));
    CUDA_CHECK(cudaStreamWaitEvent(me.side_stream, sent[k]));
    const auto send = [&](float* halo, int row) {
      CUDA_CHECK(cudaMemcpyAsync(halo, me.now + row * pitch, pitch * sizeof(float),
                                 cudaMemcpyDefault, me.side_stream));
    };
    if (k > 0) send(strips[k - 1].now + (strips[k - 1].rows + 1) * pitch, 1);
    if (k < count - 1) send(strips[k + 1].now, me.rows);
    CUDA_CHECK(cudaEventRecord(sent[k], me.side_stream));
    if (me.rows > 2) relax<<<dim3(me.rows - 2, columns), 64, 0, me.main_stream>>>(me, width, 2, 1);
  }

  for (int k = 0; k < count; ++k) {
    const Strip& me = strips[k];
    CUDA_CHECK(cudaSetDevice(me.device));
    for (const int other : {k - 1, k, k + 1}) {
      if (other < 0 || other == count) continue;
      CUDA_CHECK(cudaStreamWaitEvent(me.main_stream, sent[other]));
    }
    relax<<<dim3(2, columns), 64, 0, me.main_stream>>>(me, width, 1, me.rows - 1);
  }
  CUDA_CHECK(cudaGetLastError());
  for (cudaEvent_t event : sent) CUDA_CHECK(cudaEventDestroy(event));
  CUDA_CHECK(cudaSetDevice(before));
}
