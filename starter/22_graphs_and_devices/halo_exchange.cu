// A plate is cut into strips, from the top down. Each has a device, which may be that of another
// strip too, two streams, and the arrays `now` and `next`. An array has rows + 2 rows:
//
//     row 0            halo: the last row of the strip above, or else the plate's border
//     rows 1 to rows   the strip's own
//     row rows + 1     halo: the first row of the strip below, or else the plate's border
//
// A strip's `now` is ready once the work already in its main_stream is done, except that the halos
// between strips hold rubbish. Later work in its main_stream must find its `next` complete.
// Never make the host wait or use a default stream. Destroy your events, and leave the current
// device as you found it. The kernel and queue_rows are right.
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

void queue_step(const std::vector<Strip>& strips, int width) {
  // TODO: Give each strip's work to its own card.
  // TODO: Copy the neighbours' rows into the halos of `now`, once those rows are ready.
  // TODO: Let the rows that need no halo be computed while all the copies are under way. Compute
  //       no cell twice.
  for (const Strip& strip : strips) queue_rows(strip, width, 1, strip.rows, strip.main_stream);
}
