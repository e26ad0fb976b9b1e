#include "halo_exchange.hpp"

#include <course/check.hpp>

__global__ void relax_kernel(const float* now, float* next, int width, int first_row) {
  const int x = blockIdx.y * blockDim.x + threadIdx.x;
  if (x >= width) return;
  const size_t start = static_cast<size_t>(first_row + blockIdx.x) * width;
  const float* row = now + start;
  next[start + x] =
      (row[x - width] + row[x + width] + row[max(x - 1, 0)] + row[min(x + 1, width - 1)]) / 4;
}

// Queues the rows from `first` to `last` of a strip, if there are any. Its card must be current.
void queue_rows(const Strip& strip, int width, int first, int last, cudaStream_t stream) {
  if (last < first) return;
  const dim3 grid(last - first + 1, (width + 255) / 256);
  relax_kernel<<<grid, 256, 0, stream>>>(strip.now, strip.next, width, first);
  CUDA_CHECK(cudaGetLastError());
}

// A new event, behind all that is in `stream`. The stream's card must be current.
cudaEvent_t mark(cudaStream_t stream) {
  cudaEvent_t event = nullptr;
  CUDA_CHECK(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
  CUDA_CHECK(cudaEventRecord(event, stream));
  return event;
}

void fetch_row(const Strip& to, size_t to_row, const Strip& from, size_t from_row, int width) {
  CUDA_CHECK(cudaMemcpyPeerAsync(to.now + to_row * width, to.device, from.now + from_row * width,
                                 from.device, width * sizeof(float), to.side_stream));
}

void queue_step(const std::vector<Strip>& strips, int width) {
  int callers_device = 0;
  CUDA_CHECK(cudaGetDevice(&callers_device));

  // All are recorded before any interior is queued, so that no copy waits for one.
  std::vector<cudaEvent_t> ready;
  for (const Strip& strip : strips) {
    CUDA_CHECK(cudaSetDevice(strip.device));
    ready.push_back(mark(strip.main_stream));
  }

  for (size_t k = 0; k < strips.size(); ++k) {
    const Strip& strip = strips[k];
    CUDA_CHECK(cudaSetDevice(strip.device));
    queue_rows(strip, width, 2, strip.rows - 1, strip.main_stream);

    // A neighbour's event says two things: its new rows are there, and it has fetched the old ones
    // that our edges are about to overwrite.
    CUDA_CHECK(cudaStreamWaitEvent(strip.side_stream, ready[k]));
    if (k > 0) {
      CUDA_CHECK(cudaStreamWaitEvent(strip.side_stream, ready[k - 1]));
      fetch_row(strip, 0, strips[k - 1], strips[k - 1].rows, width);
    }
    if (k + 1 < strips.size()) {
      CUDA_CHECK(cudaStreamWaitEvent(strip.side_stream, ready[k + 1]));
      fetch_row(strip, strip.rows + 1, strips[k + 1], 1, width);
    }
    queue_rows(strip, width, 1, 1, strip.side_stream);
    queue_rows(strip, width, strip.rows, strip.rows, strip.side_stream);

    cudaEvent_t edges_done = mark(strip.side_stream);
    CUDA_CHECK(cudaStreamWaitEvent(strip.main_stream, edges_done));
    CUDA_CHECK(cudaEventDestroy(edges_done));
  }

  for (cudaEvent_t event : ready) CUDA_CHECK(cudaEventDestroy(event));
  CUDA_CHECK(cudaSetDevice(callers_device));
}
