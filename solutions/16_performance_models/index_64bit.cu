#include "index_64bit.hpp"

#include <course/check.hpp>

constexpr int kThreads = 256;

// One frame would fit in an int. But as a size_t it makes every product with it 64 bits wide.
size_t frame_bytes(Film film) { return static_cast<size_t>(film.width) * film.height; }

size_t film_bytes(Film film) { return frame_bytes(film) * film.frames; }

// A shot starts `stride` bytes after the one before.
__global__ void take_rows(const unsigned char* start, size_t stride, int width,
                          unsigned char* out) {
  const int x = blockIdx.x * kThreads + threadIdx.x;
  const size_t offset = blockIdx.y * stride;
  // The picture has under 2^30 bytes, so its index can stay narrow.
  if (x < width) out[blockIdx.y * width + x] = start[offset + x];
}

void photo_finish(Film film, int y, int first, int step, int shots, unsigned char* out) {
  const unsigned char* start = film.pixels + first * frame_bytes(film) + y * film.width;
  const size_t stride = step * frame_bytes(film);
  const dim3 grid((film.width + kThreads - 1) / kThreads, shots);
  take_rows<<<grid, kThreads>>>(start, stride, film.width, out);
  CUDA_CHECK(cudaGetLastError());
}
