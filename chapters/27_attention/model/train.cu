// Trains the demo's model on the prose of Markdown files. The lesson has the command.
// Usage: train STEPS WEIGHTS_FILE LESSON...
//
// Each operation does its forward step at once, and leaves its backward step on a tape. Playing the
// tape backwards gives every number its slope: how fast the loss rises with it.
#include <cublas_v2.h>

#include <algorithm>
#include <cmath>
#include <course/check.hpp>
#include <fstream>
#include <functional>
#include <random>
#include <regex>
#include <string>
#include <vector>

#include "../../../bench/ladders/check_cublas.cuh"
#include "../../26_neural_networks/exercises/cross_entropy.hpp"
#include "../exercises/head_sizes.hpp"
#include "format.hpp"

namespace trained {

constexpr int kTexts = 32;  // In a batch. Position p of text t is row p * kTexts + t.
constexpr int kRows = kTexts * kContext;
constexpr int kHeads = kTexts * kWidth / kHeadSize;  // Of all the texts.
constexpr float kDropout = 0.1f;
constexpr float kHighestRate = 0.003f;
constexpr float kDecay = 0.1f;

// The weights, and then all that one forward pass makes.
constexpr size_t kFloats = kWeights + size_t{kRows} * (2 * kWidth + kVocabulary) +
                           size_t{kLayers} * kRows * (10 * kWidth + kHidden) +
                           size_t{kLayers} * kHeads * kContext * kContext;

// `count` matrices, `stride` floats apart, with their rows `pitch` floats apart.
struct Matrix {
  float* value;
  float* slope;
  int rows;
  int columns;
  int pitch;
  int count;
  int stride;

  int size() const { return count * rows * columns; }
};

__device__ int own_index() { return blockIdx.x * blockDim.x + threadIdx.x; }

__device__ float warp_sum(float value) {
  for (int d = 16; d > 0; d /= 2) value += __shfl_xor_sync(0xffffffff, value, d);
  return value;
}

__global__ void embed_rows(Matrix x, Matrix tokens, Matrix positions, const int* text, bool back) {
  const int i = own_index();
  const int token = text[i / kWidth] * kWidth + i % kWidth;
  const int position = i / kWidth / kTexts * kWidth + i % kWidth;
  if (back) {
    atomicAdd(&tokens.slope[token], x.slope[i]);
    atomicAdd(&positions.slope[position], x.slope[i]);
  } else {
    x.value[i] = tokens.value[token] + positions.value[position];
  }
}

__global__ void normalise_rows(Matrix out, Matrix in, bool back) {
  const int first = own_index() / 32 * kWidth + own_index() % 32;
  float squares = 0;
  float along = 0;
  for (int i = first; i < first + kWidth; i += 32) {
    squares += in.value[i] * in.value[i];
    if (back) along += out.slope[i] * out.value[i];
  }
  const float scale = rsqrtf(warp_sum(squares) / kWidth + 1e-5f);
  along = warp_sum(along) / kWidth;
  for (int i = first; i < first + kWidth; i += 32) {
    if (back) {
      in.slope[i] += scale * (out.slope[i] - along * out.value[i]);
    } else {
      out.value[i] = in.value[i] * scale;
    }
  }
}

// In place: a causal softmax of the scaled scores.
__global__ void weigh_rows(Matrix scores, bool back) {
  const int row = own_index() / 32;
  const int lane = own_index() % 32;
  float* value = scores.value + row * kContext;
  float* slope = scores.slope + row * kContext;
  const float scale = rsqrtf(kHeadSize);
  float sum = 0;
  if (back) {
    for (int j = lane; j < kContext; j += 32) sum += value[j] * slope[j];
    sum = warp_sum(sum);
    for (int j = lane; j < kContext; j += 32) slope[j] = scale * value[j] * (slope[j] - sum);
    return;
  }
  const int visible = row % kContext + 1;
  float highest = -INFINITY;
  for (int j = lane; j < visible; j += 32) highest = fmaxf(highest, value[j]);
  for (int d = 16; d > 0; d /= 2) highest = fmaxf(highest, __shfl_xor_sync(0xffffffff, highest, d));
  for (int j = lane; j < kContext; j += 32) {
    value[j] = j < visible ? expf((value[j] - highest) * scale) : 0;
    sum += value[j];
  }
  sum = warp_sum(sum);
  for (int j = lane; j < kContext; j += 32) value[j] /= sum;
}

__global__ void rectify(Matrix x, bool back) {
  const int i = own_index();
  if (x.value[i] <= 0) (back ? x.slope : x.value)[i] = 0;
}

// Dropping a random share of each change makes it harder to learn the text by heart.
__global__ void add_most(Matrix out, Matrix x, Matrix change, float dropout, unsigned seed,
                         bool back) {
  const int i = own_index();
  unsigned hash = i + seed;
  for (int round = 0; round < 3; ++round) hash = (hash ^ hash >> 16) * 2654435761U;
  const float kept = hash * 0x1p-32f < dropout ? 0 : 1 / (1 - dropout);
  if (back) {
    x.slope[i] += out.slope[i];
    change.slope[i] += kept * out.slope[i];
  } else {
    out.value[i] = x.value[i] + kept * change.value[i];
  }
}

// The optimiser AdamW: a weight moves by its recent mean slope over its root mean square.
__global__ void improve(float* weights, const float* slopes, float2* recent, float rate, int step) {
  const int i = own_index();
  if (i >= kWeights) return;
  const float mean = 0.9f * recent[i].x + 0.1f * slopes[i];
  const float square = 0.99f * recent[i].y + 0.01f * slopes[i] * slopes[i];
  recent[i] = {mean, square};
  const float root = sqrtf(square / (1 - powf(0.99f, step))) + 1e-8f;
  weights[i] -= rate * (mean / (1 - powf(0.9f, step)) / root + kDecay * weights[i]);
}

class Trainer {
 public:
  Trainer() {
    check_cublas(cublasCreate(&cublas_));
    CUDA_CHECK(cudaMalloc(&values_, kFloats * sizeof(float)));
    CUDA_CHECK(cudaMalloc(&slopes_, kFloats * sizeof(float)));
    CUDA_CHECK(cudaMalloc(&recent_, kWeights * sizeof(float2)));
    CUDA_CHECK(cudaMalloc(&text_, (kRows + kTexts) * sizeof(int)));
    CUDA_CHECK(cudaMalloc(&losses_, kRows * sizeof(float)));
    CUDA_CHECK(cudaMemset(recent_, 0, kWeights * sizeof(float2)));
    std::vector<float> weights(kWeights);
    for (float& weight : weights) weight = std::normal_distribution<float>(0, 0.04f)(random_);
    CUDA_CHECK(cudaMemcpy(values_, weights.data(), kWeights * sizeof(float), cudaMemcpyDefault));
  }
  Trainer(const Trainer&) = delete;
  Trainer& operator=(const Trainer&) = delete;
  ~Trainer() {
    for (void* memory : std::vector<void*>{values_, slopes_, recent_, text_, losses_})
      cudaFree(memory);
    cublasDestroy(cublas_);
  }

  void learn(const std::string& prose, float rate, int step) {
    forward(prose, kDropout);
    for (auto back = tape_.rbegin(); back != tape_.rend(); ++back) (*back)(true);
    improve<<<(kWeights + 255) / 256, 256>>>(values_, slopes_, recent_, rate, step);
    CUDA_CHECK(cudaGetLastError());
  }

  double mean_loss(const std::string& prose) {
    constexpr int kBatches = 4;
    std::vector<float> losses(kRows);
    double sum = 0;
    for (int batch = 0; batch < kBatches; ++batch) {
      forward(prose, 0);
      CUDA_CHECK(cudaMemcpy(losses.data(), losses_, kRows * sizeof(float), cudaMemcpyDefault));
      for (const float loss : losses) sum += loss;
    }
    return sum / kBatches / kRows;
  }

  bool save(const char* path) const {
    std::vector<float> weights(kWeights);
    CUDA_CHECK(cudaMemcpy(weights.data(), values_, kWeights * sizeof(float), cudaMemcpyDefault));
    std::ofstream file(path, std::ios::binary);
    file << kFirstLine;
    for (const float weight : weights) {
      const StoredWeight stored = std::clamp(std::lround(weight / kUnit), -32767L, 32767L);
      file.write(reinterpret_cast<const char*>(&stored), sizeof stored);
    }
    return file.flush().good();
  }

 private:
  // The same steps as tiny_transformer(), for every position of a batch at once.
  void forward(const std::string& prose, float dropout) {
    std::vector<int> text(kRows + kTexts);
    for (int t = 0; t < kTexts; ++t) {
      const size_t start = random_() % (prose.size() - kContext);
      for (int p = 0; p <= kContext; ++p) text[p * kTexts + t] = token_of(prose[start + p]);
    }
    CUDA_CHECK(cudaMemcpy(text_, text.data(), text.size() * sizeof(int), cudaMemcpyDefault));
    CUDA_CHECK(cudaMemset(slopes_, 0, kFloats * sizeof(float)));
    tape_.clear();
    weights_used_ = 0;
    used_ = kWeights;

    const Matrix tokens = take(weights_used_, kVocabulary, kWidth);
    const Matrix positions = take(weights_used_, kContext, kWidth);
    Matrix x = take(used_, kRows, kWidth);
    launch(embed_rows, x.size(), x, tokens, positions, text_);
    for (int layer = 0; layer < kLayers; ++layer) {
      const Matrix normal = normalised(x);
      const Matrix query = projected(normal, kWidth);
      const Matrix key = projected(normal, kWidth);
      const Matrix value = projected(normal, kWidth);
      x = added(x, projected(attended(query, key, value), kWidth), dropout);
      const Matrix inner = projected(normalised(x), kHidden);
      launch(rectify, inner.size(), inner);
      x = added(x, projected(inner, kWidth), dropout);
    }
    const Matrix logits = projected(normalised(x), kVocabulary);
    cross_entropy(logits.value, text_ + kTexts, losses_, logits.slope, kVocabulary, kRows);
  }

  Matrix take(size_t& used, int rows, int columns, int count = 1) const {
    const Matrix made{values_ + used, slopes_ + used, rows,          columns,
                      columns,        count,          rows * columns};
    used += made.size();
    return made;
  }

  template <typename Kernel, typename... Arguments>
  void launch(Kernel kernel, int threads, Arguments... arguments) {
    static_assert(kRows % 256 == 0, "these kernels have no guards");
    tape_.emplace_back([=](bool back) { kernel<<<threads / 256, 256>>>(arguments..., back); });
    tape_.back()(false);
  }

  static Matrix slopes_of(Matrix m) {
    m.value = m.slope;
    return m;
  }

  // c = a b + keep * c, where a and b may be transposed. cuBLAS sees columns, so b goes first.
  void multiply(Matrix c, Matrix a, bool turn_a, Matrix b, bool turn_b, float keep) const {
    const float one = 1;
    check_cublas(cublasSgemmStridedBatched(
        cublas_, turn_b ? CUBLAS_OP_T : CUBLAS_OP_N, turn_a ? CUBLAS_OP_T : CUBLAS_OP_N, c.columns,
        c.rows, turn_a ? a.rows : a.columns, &one, b.value, b.pitch, b.stride, a.value, a.pitch,
        a.stride, &keep, c.value, c.pitch, c.stride, c.count));
  }

  void product(Matrix c, Matrix a, Matrix b, bool turn_b) {
    multiply(c, a, false, b, turn_b, 0);
    tape_.emplace_back([this, a, b, c, turn_b](bool) {
      multiply(slopes_of(a), slopes_of(c), false, b, !turn_b, 1);
      multiply(slopes_of(b), turn_b ? slopes_of(c) : a, true, turn_b ? a : slopes_of(c), false, 1);
    });
  }

  Matrix projected(Matrix in, int outputs) {
    const Matrix out = take(used_, kRows, outputs);
    product(out, in, take(weights_used_, outputs, in.columns), true);
    return out;
  }

  Matrix normalised(Matrix in) {
    const Matrix out = take(used_, kRows, kWidth);
    launch(normalise_rows, 32 * kRows, out, in);
    return out;
  }

  Matrix added(Matrix x, Matrix change, float dropout) {
    const Matrix out = take(used_, kRows, kWidth);
    launch(add_most, out.size(), out, x, change, dropout, static_cast<unsigned>(random_()));
    return out;
  }

  // The texts are short, so the scores are simply stored for the backward step.
  Matrix attended(Matrix query, Matrix key, Matrix value) {
    const auto heads = [](Matrix m) {
      return Matrix{m.value, m.slope, kContext, kHeadSize, kTexts * kWidth, kHeads, kHeadSize};
    };
    const Matrix scores = take(used_, kContext, kContext, kHeads);
    const Matrix out = take(used_, kRows, kWidth);
    product(scores, heads(query), heads(key), true);
    launch(weigh_rows, 32 * kHeads * kContext, scores);
    product(heads(out), scores, heads(value), false);
    return out;
  }

  cublasHandle_t cublas_ = nullptr;
  float* values_ = nullptr;
  float* slopes_ = nullptr;
  float2* recent_ = nullptr;
  int* text_ = nullptr;
  float* losses_ = nullptr;
  size_t weights_used_ = 0;
  size_t used_ = 0;
  std::vector<std::function<void(bool back)>> tape_;
  std::mt19937 random_{1};
};

struct Prose {
  std::string learnt;
  std::string held_back;  // Every twentieth paragraph, to test the model on.
  int paragraphs = 0;

  // Leaves out code, tables, headings and pictures, and the marks for links and emphasis.
  void read(std::istream& lesson) {
    const std::regex marks(R"(\[([^\]]*)\]\([^)]*\)|\*|^- |[^ -~])");
    bool is_code = false;
    for (std::string line; std::getline(lesson, line);) {
      if (line.rfind("```", 0) == 0) {
        is_code = !is_code;
      } else if (!is_code && !line.empty() && line.find_first_of("<>|#!") != 0) {
        (++paragraphs % 20 == 0 ? held_back : learnt) +=
            std::regex_replace(line, marks, "$1") + '\n';
      }
    }
  }
};

}  // namespace trained

int main(int argc, char** argv) {
  using namespace trained;
  Prose prose;
  for (int i = 3; i < argc; ++i) {
    std::ifstream lesson(argv[i]);
    if (!lesson) {
      std::perror(argv[i]);
      return 1;
    }
    prose.read(lesson);
  }
  const int steps = argc > 1 ? std::atoi(argv[1]) : 0;
  if (steps < 1 || std::min(prose.learnt.size(), prose.held_back.size()) <= kContext) {
    std::fprintf(stderr, "Usage: train STEPS WEIGHTS_FILE LESSON..., with some pages of prose\n");
    return 1;
  }
  std::printf("%d weights; %zu characters from %d lessons, and %zu held back\n\n", kWeights,
              prose.learnt.size(), argc - 3, prose.held_back.size());
  std::printf(" step  loss on the text  on what was held back\n");

  Trainer trainer;
  for (int step = 0; step <= steps; ++step) {
    // The rate climbs for the first twentieth of the steps, and falls to 0 by the end.
    const float done = static_cast<float>(step) / steps;
    if (step > 0) trainer.learn(prose.learnt, kHighestRate * std::min(20 * done, 1 - done), step);
    if (step % std::max(1, steps / 5) != 0) continue;
    const double on_text = trainer.mean_loss(prose.learnt);
    std::printf("%5d %17.2f %22.2f\n", step, on_text, trainer.mean_loss(prose.held_back));
  }
  if (trainer.save(argv[2])) return 0;
  std::perror(argv[2]);
  return 1;
}
