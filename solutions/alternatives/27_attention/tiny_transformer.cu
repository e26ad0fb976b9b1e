// Blocks of one warp. A product normalises its own input, and attention takes two passes.
#include "tiny_transformer.hpp"

#include <course/check.hpp>

__device__ float total(float value) {
  for (int d = 1; d < 32; d *= 2) value += __shfl_xor_sync(~0U, value, d);
  return value;
}

__global__ void begin(Model model, int token, int position) {
  const int i = blockIdx.x * 32 + threadIdx.x;
  model.scratch[i] =
      model.tokens[token * model.width + i] + model.positions[position * model.width + i];
}

__global__ void from_stream(const float* matrix, const float* x, float* out, int width,
                            float floor) {
  float dot = 0;
  float squares = 0;
  for (int i = threadIdx.x; i < width; i += 32) {
    const float value = x[i];
    dot += matrix[blockIdx.x * width + i] * value;
    squares += value * value;
  }
  const float result = total(dot) / sqrtf(total(squares) / width + 1e-5f);
  if (threadIdx.x == 0) out[blockIdx.x] = fmaxf(result, floor);
}

__global__ void to_stream(const float* matrix, const float* in, float* x, int columns) {
  float dot = 0;
  for (int i = threadIdx.x; i < columns; i += 32) dot += matrix[blockIdx.x * columns + i] * in[i];
  dot = total(dot);
  if (threadIdx.x == 0) x[blockIdx.x] += dot;
}

// The result takes the query's place.
__global__ void attend(Layer layer, float* query, int width, int position) {
  const int i = blockIdx.x * 32 + threadIdx.x;
  const float q = query[i] / sqrtf(kHeadSize);
  float top = -1e30f;
  for (int j = 0; j <= position; ++j) top = fmaxf(top, total(q * layer.keys[j * width + i]));
  float sum = 0;
  float result = 0;
  for (int j = 0; j <= position; ++j) {
    const float weight = expf(total(q * layer.keys[j * width + i]) - top);
    sum += weight;
    result += weight * layer.values[j * width + i];
  }
  query[i] = result / sum;
}

void tiny_transformer(const Model& model, int token, int position, float* logits) {
  constexpr float kNoFloor = -1e30f;
  const int width = model.width;
  float* x = model.scratch;
  float* spare = x + width;
  begin<<<width / 32, 32>>>(model, token, position);
  for (const Layer* layer = model.layers; layer != model.layers + model.layer_count; ++layer) {
    from_stream<<<width, 32>>>(layer->key, x, layer->keys + position * width, width, kNoFloor);
    from_stream<<<width, 32>>>(layer->value, x, layer->values + position * width, width, kNoFloor);
    from_stream<<<width, 32>>>(layer->query, x, spare, width, kNoFloor);
    attend<<<width / 32, 32>>>(*layer, spare, width, position);
    to_stream<<<width, 32>>>(layer->mix, spare, x, width);
    from_stream<<<model.hidden, 32>>>(layer->up, x, spare, width, 0);
    to_stream<<<width, 32>>>(layer->down, spare, x, model.hidden);
  }
  from_stream<<<model.vocabulary, 32>>>(model.unembed, x, logits, width, kNoFloor);
  CUDA_CHECK(cudaGetLastError());
}
