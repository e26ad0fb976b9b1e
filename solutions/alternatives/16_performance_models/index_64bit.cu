// The kernel works out the whole address, in signed 64-bit numbers.
#include "index_64bit.hpp"

#include <course/check.hpp>
#include <cstdint>

size_t film_bytes(Film film) { return std::int64_t{film.frames} * film.height * film.width; }

__global__ void copy_row(Film film, int y, int first, int step, unsigned char* out) {
  const std::int64_t shot = blockIdx.x;
  const unsigned char* row = film.pixels + ((first + shot * step) * film.height + y) * film.width;
  for (int x = threadIdx.x; x < film.width; x += blockDim.x) out[shot * film.width + x] = row[x];
}

void photo_finish(Film film, int y, int first, int step, int shots, unsigned char* out) {
  copy_row<<<shots, 512>>>(film, y, first, step, out);
  CUDA_CHECK(cudaGetLastError());
}
