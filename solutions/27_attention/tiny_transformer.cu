#include "tiny_transformer.hpp"

#include <cfloat>
#include <course/check.hpp>

constexpr int kWarps = 4;
static_assert(kHeadSize == 32, "a warp holds a head, with a column in each lane");

__device__ float warp_sum(float value) {
  for (int distance = 16; distance > 0; distance /= 2) {
    value += __shfl_xor_sync(0xffffffff, value, distance);
  }
  return value;
}

__global__ void embed(const float* token, const float* position, float* x) {
  x[threadIdx.x] = token[threadIdx.x] + position[threadIdx.x];
}

// One block, with a thread for each element.
__global__ void normalise(const float* x, float* out) {
  __shared__ float of_warp[32];
  const unsigned lane = threadIdx.x % 32;
  const float mine = x[threadIdx.x];
  const float squares = warp_sum(mine * mine);
  if (lane == 0) of_warp[threadIdx.x / 32] = squares;
  __syncthreads();
  const float all = warp_sum(lane < blockDim.x / 32 ? of_warp[lane] : 0);
  out[threadIdx.x] = mine * rsqrtf(all / blockDim.x + 1e-5f);
}

// What becomes of a product. Fusing this in saves a launch each time.
enum class Then { Store, Rectify, Add };

// A warp for each row, so that its lanes read neighbouring weights.
__global__ void multiply(const float* matrix, const float* in, float* out, int rows, int columns,
                         Then then) {
  const int row = blockIdx.x * kWarps + threadIdx.y;
  if (row >= rows) return;
  matrix += static_cast<size_t>(row) * columns;
  float sum = 0;
  for (int column = threadIdx.x; column < columns; column += 32) sum += matrix[column] * in[column];
  sum = warp_sum(sum);
  if (threadIdx.x != 0) return;
  if (then == Then::Rectify) sum = fmaxf(sum, 0);
  if (then == Then::Add) sum += out[row];
  out[row] = sum;
}

struct Summary {
  float highest;
  float sum;
  float weighted;
};

__device__ Summary merge(Summary a, Summary b) {
  const float highest = fmaxf(a.highest, b.highest);
  const float of_a = __expf(a.highest - highest);
  const float of_b = __expf(b.highest - highest);
  return {highest, a.sum * of_a + b.sum * of_b, a.weighted * of_a + b.weighted * of_b};
}

// A block for each head. These caches are too short to be worth a second launch.
__global__ void attend(const float* query, const float* keys, const float* values, float* out,
                       int width, int length) {
  __shared__ Summary of_warp[kWarps][32];
  const int column = blockIdx.x * kHeadSize + threadIdx.x;
  const float q = query[column] * rsqrtf(kHeadSize);
  Summary mine{-FLT_MAX, 0, 0};
  for (int position = threadIdx.y; position < length; position += kWarps) {
    const size_t at = static_cast<size_t>(position) * width + column;
    mine = merge(mine, {warp_sum(q * keys[at]), 1, values[at]});
  }
  of_warp[threadIdx.y][threadIdx.x] = mine;
  __syncthreads();
  if (threadIdx.y != 0) return;
  for (int warp = 1; warp < kWarps; ++warp) mine = merge(mine, of_warp[warp][threadIdx.x]);
  out[column] = mine.weighted / mine.sum;
}

void project(const float* matrix, const float* in, float* out, int rows, int columns,
             Then then = Then::Store) {
  multiply<<<(rows + kWarps - 1) / kWarps, dim3(32, kWarps)>>>(matrix, in, out, rows, columns,
                                                               then);
}

void tiny_transformer(const Model& model, int token, int position, float* logits) {
  const int width = model.width;
  float* x = model.scratch;
  float* normal = x + width;
  float* query = normal + width;
  float* attended = query + width;
  float* inner = attended + width;
  const size_t row = static_cast<size_t>(position) * width;

  embed<<<1, width>>>(model.tokens + static_cast<size_t>(token) * width, model.positions + row, x);
  for (int i = 0; i < model.layer_count; ++i) {
    const Layer& layer = model.layers[i];
    normalise<<<1, width>>>(x, normal);
    project(layer.query, normal, query, width, width);
    project(layer.key, normal, layer.keys + row, width, width);
    project(layer.value, normal, layer.values + row, width, width);
    attend<<<width / kHeadSize, dim3(32, kWarps)>>>(query, layer.keys, layer.values, attended,
                                                    width, position + 1);
    project(layer.mix, attended, x, width, width, Then::Add);

    normalise<<<1, width>>>(x, normal);
    project(layer.up, normal, inner, model.hidden, width, Then::Rectify);
    project(layer.down, inner, x, width, model.hidden, Then::Add);
  }
  normalise<<<1, width>>>(x, normal);
  project(model.unembed, normal, logits, model.vocabulary, width);
  CUDA_CHECK(cudaGetLastError());
}
