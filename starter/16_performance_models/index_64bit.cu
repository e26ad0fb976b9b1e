// A film has a byte for each pixel, stored frame after frame and row after row. photo_finish makes
// a picture whose row s is row y of frame first + s * step. Its author tried it on a few seconds of
// film, and it worked. On a few minutes it does not, and nor does film_bytes.
//
// Mend both, and keep the one launch. A side is at most 16384 and there are at most 65535 shots,
// but a film may fill the device's memory.
#include "index_64bit.hpp"

#include <course/check.hpp>

constexpr int kThreads = 256;

// TODO: Start here. In what type is this product worked out?
size_t film_bytes(Film film) { return film.width * film.height * film.frames; }

// A shot starts `stride` bytes after the one before.
__global__ void take_rows(const unsigned char* start, int stride, int width, unsigned char* out) {
  const int x = blockIdx.x * kThreads + threadIdx.x;
  const size_t offset = blockIdx.y * stride;
  if (x < width) out[blockIdx.y * width + x] = start[offset + x];
}

// TODO: Ask the same of every product, here and in the kernel. Some are fine as they are.
void photo_finish(Film film, int y, int first, int step, int shots, unsigned char* out) {
  const int frame_bytes = film.width * film.height;
  const unsigned char* start = film.pixels + first * frame_bytes + y * film.width;
  const int stride = step * frame_bytes;
  const dim3 grid((film.width + kThreads - 1) / kThreads, shots);
  take_rows<<<grid, kThreads>>>(start, stride, film.width, out);
  CUDA_CHECK(cudaGetLastError());
}
