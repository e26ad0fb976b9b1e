// cuRAND's calls for the host, for C++. A generator's output takes turns among many subsequences.
#pragma once
#pragma GCC system_header

#include <memory>
#include <vector>

#include "wbw/cuda/generators.h"
#include "wbw/cuda/library_calls.h"
#include "wbw/cuda/sobol.h"

#define CURAND_H_

typedef enum curandStatus {
  CURAND_STATUS_SUCCESS,
  CURAND_STATUS_VERSION_MISMATCH = 100,
  CURAND_STATUS_NOT_INITIALIZED,
  CURAND_STATUS_ALLOCATION_FAILED,
  CURAND_STATUS_TYPE_ERROR,
  CURAND_STATUS_OUT_OF_RANGE,
  CURAND_STATUS_LENGTH_NOT_MULTIPLE,
  CURAND_STATUS_DOUBLE_PRECISION_REQUIRED,
  CURAND_STATUS_LAUNCH_FAILURE = 201,
  CURAND_STATUS_PREEXISTING_FAILURE,
  CURAND_STATUS_INITIALIZATION_FAILED,
  CURAND_STATUS_ARCH_MISMATCH,
  CURAND_STATUS_INTERNAL_ERROR = 999
} curandStatus_t;

typedef enum curandRngType {
  CURAND_RNG_PSEUDO_DEFAULT = 100,
  CURAND_RNG_PSEUDO_XORWOW,
  CURAND_RNG_PSEUDO_PHILOX4_32_10 = 161,
  CURAND_RNG_QUASI_DEFAULT = 200,
  CURAND_RNG_QUASI_SOBOL32,
  CURAND_RNG_QUASI_SOBOL64 = 203
} curandRngType_t;

typedef enum curandOrdering {
  CURAND_ORDERING_PSEUDO_DEFAULT = 101,
  CURAND_ORDERING_QUASI_DEFAULT = 201
} curandOrdering_t;
typedef enum curandDirectionVectorSet {
  CURAND_DIRECTION_VECTORS_32_JOEKUO6 = 101,
  CURAND_DIRECTION_VECTORS_64_JOEKUO6 = 103
} curandDirectionVectorSet_t;

namespace __wbw {

template <class State, unsigned kCount, unsigned kNumbersInATurn>
struct Subsequences {
  /// The state that is next. XORWOW's turn is one draw, and Philox's is four results of any width.
  State* take(unsigned results, unsigned width = 1) {
    const Count place = position % (kCount * kNumbersInATurn);
    const unsigned next = place / kNumbersInATurn;
    position += kNumbersInATurn == 1 ? 1 : results;
    if (states.empty()) states.resize(kCount), is_started.resize(kCount);
    if (!is_started[next]) {
      const Count round = kCount * kNumbersInATurn, left = offset % round,
                  before = next * kNumbersInATurn;
      const Count more = left < before                     ? 0
                         : left - before < kNumbersInATurn ? left - before
                                                           : kNumbersInATurn;
      curand_init(seed, next, (offset / round * kNumbersInATurn + more) * width, &states[next]);
    }
    is_started[next] = true;
    return &states[next];
  }

  Count seed, offset, position = offset;
  std::vector<State> states;
  std::vector<char> is_started;
};

struct Sequence {
  Subsequences<curandState, 4096, 1> xorwow;
  Subsequences<curandStatePhilox4_32_10_t, 65536, 4> philox;
};

}  // namespace __wbw

typedef struct curandGenerator_st {
  curandRngType_t type;
  bool is_for_host;
  cudaStream_t stream = nullptr;
  unsigned long long seed = 0, offset = 0;
  unsigned dimensions = 1;
  /// Work that is queued keeps its own when the seed changes.
  std::shared_ptr<__wbw::Sequence> sequence;
} * curandGenerator_t;

namespace __wbw {

template <class Use>
curandStatus_t on_generator(const char* call, curandGenerator_t generator, Use use) {
  if (__wbwIsHandle("cuRAND", generator)) return use(), CURAND_STATUS_SUCCESS;
  __wbwReport(call, "invalid-handle", "was given something that is not a generator",
              "It was never made, or has been destroyed.", "Call curandCreateGenerator first.");
  return CURAND_STATUS_NOT_INITIALIZED;
}

/// All the points' first coordinates come first.
template <class Word, class T>
void draw_points(const curandGenerator_st& generator, T* place, size_t count) {
  Sobol<Word> state;
  const size_t points = count / generator.dimensions;
  for (size_t i = 0; i < count; ++i) {
    if (i % points == 0)
      curand_init(sobol_directions<Word>()[i / points], generator.offset, &state);
    place[i] = __is_same(T, float)    ? curand_uniform(&state)
               : __is_same(T, double) ? curand_uniform_double(&state)
                                      : curand(&state);
  }
}

/// `draw(state, place)` uses `numbers` of the state's numbers, and sets `results` elements.
template <class T, class Draw>
curandStatus_t generate(const char* call, curandGenerator_t generator, T* output, size_t count,
                        unsigned numbers, unsigned results, Draw draw) {
  if (const curandStatus_t status = on_generator(call, generator, [] {})) return status;
  if (count % results != 0) {
    __wbwReport(call, "invalid-call", "is asked for an odd count",
                "Normal numbers are made in pairs, so the call does nothing.",
                "Round the count and the allocation up.");
    return CURAND_STATUS_LENGTH_NOT_MULTIPLE;
  }
  curandGenerator_st& own = *generator;
  const bool is_quasi = own.type >= CURAND_RNG_QUASI_DEFAULT;
  if (is_quasi && (results != 1 || own.dimensions > kSobolDimensions)) {
    __wbwReport(call, "unsupported", "asks more of Sobol's points than the emulator has",
                "It has uniform ones, in up to 12 dimensions.", "Run this program on a GPU.");
    return CURAND_STATUS_TYPE_ERROR;
  }
  if (count % own.dimensions != 0) return CURAND_STATUS_LENGTH_NOT_MULTIPLE;
  if (!own.sequence)
    own.sequence.reset(new Sequence{{own.seed, own.offset}, {own.seed, own.offset}});
  const auto work = [=, kept = own] {
    T* const place =
        kept.is_for_host || count == 0
            ? output
            : (T*)__wbwReach({"its output", output, sizeof(T), count, 1, 0, false, true});
    if (place != nullptr && is_quasi)
      return kept.type == CURAND_RNG_QUASI_SOBOL64 ? draw_points<Count>(kept, place, count)
                                                   : draw_points<unsigned>(kept, place, count);
    for (size_t i = 0; place != nullptr && i < count; i += results)
      kept.type == CURAND_RNG_PSEUDO_PHILOX4_32_10
          ? draw(kept.sequence->philox.take(results, numbers / results), place + i)
          : draw(kept.sequence->xorwow.take(results), place + i);
  };
  if (is_quasi) own.offset += count / own.dimensions;
  if (own.is_for_host) return work(), CURAND_STATUS_SUCCESS;
  using Work = decltype(work);
  const cudaError_t error = __wbwSubmitWork(
      call, own.stream, false, [](void* data) { (*(Work*)data)(); },
      [](void* data) { delete (Work*)data; }, (void*)new Work(work));
  return error == cudaSuccess ? CURAND_STATUS_SUCCESS : CURAND_STATUS_LAUNCH_FAILURE;
}

inline curandStatus_t make_generator(curandGenerator_t* generator, curandRngType_t type,
                                     bool is_for_host) {
  *generator = new curandGenerator_st{type, is_for_host};
  __wbwSetHandle("cuRAND", *generator, true);
  return CURAND_STATUS_SUCCESS;
}

}  // namespace __wbw

inline curandStatus_t curandCreateGenerator(curandGenerator_t* generator, curandRngType_t type) {
  return __wbw::make_generator(generator, type, false);
}
inline curandStatus_t curandCreateGeneratorHost(curandGenerator_t* generator,
                                                curandRngType_t type) {
  return __wbw::make_generator(generator, type, true);
}
inline curandStatus_t curandDestroyGenerator(curandGenerator_t generator) {
  return __wbw::on_generator(__func__, generator,
                             [=] { __wbwSetHandle("cuRAND", generator, false), delete generator; });
}
inline curandStatus_t curandSetStream(curandGenerator_t generator, cudaStream_t stream) {
  return __wbw::on_generator(__func__, generator, [=] { generator->stream = stream; });
}
inline curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator,
                                                         unsigned long long seed) {
  return __wbw::on_generator(__func__, generator,
                             [=] { generator->seed = seed, generator->sequence.reset(); });
}
inline curandStatus_t curandSetGeneratorOffset(curandGenerator_t generator,
                                               unsigned long long offset) {
  return __wbw::on_generator(__func__, generator,
                             [=] { generator->offset = offset, generator->sequence.reset(); });
}
inline curandStatus_t curandSetQuasiRandomGeneratorDimensions(curandGenerator_t generator,
                                                              unsigned count) {
  if (count == 0) return CURAND_STATUS_OUT_OF_RANGE;
  return __wbw::on_generator(__func__, generator, [=] { generator->dimensions = count; });
}
inline curandStatus_t curandSetGeneratorOrdering(curandGenerator_t generator, curandOrdering_t) {
  return __wbw::on_generator(__func__, generator, [] {});
}
inline curandStatus_t curandGetDirectionVectors32(curandDirectionVectors32_t** vectors,
                                                  curandDirectionVectorSet_t) {
  return *vectors = __wbw::sobol_directions<unsigned>(), CURAND_STATUS_SUCCESS;
}
inline curandStatus_t curandGetDirectionVectors64(curandDirectionVectors64_t** vectors,
                                                  curandDirectionVectorSet_t) {
  return *vectors = __wbw::sobol_directions<unsigned long long>(), CURAND_STATUS_SUCCESS;
}
inline curandStatus_t curandGenerateSeeds(curandGenerator_t generator) {
  return __wbw::on_generator(__func__, generator, [] {});
}

inline curandStatus_t curandGenerate(curandGenerator_t generator, unsigned* output, size_t count) {
  return __wbw::generate(__func__, generator, output, count, 1, 1,
                         [](auto* state, unsigned* place) { *place = curand(state); });
}
inline curandStatus_t curandGenerateUniform(curandGenerator_t generator, float* output,
                                            size_t count) {
  return __wbw::generate(__func__, generator, output, count, 1, 1,
                         [](auto* state, float* place) { *place = curand_uniform(state); });
}
inline curandStatus_t curandGenerateUniformDouble(curandGenerator_t generator, double* output,
                                                  size_t count) {
  return __wbw::generate(__func__, generator, output, count, 2, 1, [](auto* state, double* place) {
    const unsigned low = curand(state);
    *place = __wbw::unit(low, curand(state));
  });
}
#define WBW_NORMALS(Name, T, suffix, function)                                                     \
  inline curandStatus_t curandGenerate##Name(curandGenerator_t generator, T* output, size_t count, \
                                             T mean, T deviation) {                                \
    return __wbw::generate(__func__, generator, output, count, sizeof(T) / 2, 2,                   \
                           [=](auto* state, T* place) {                                            \
                             const T##2 both = curand_normal2##suffix(state);                      \
                             place[0] = function(mean + deviation * both.x);                       \
                             place[1] = function(mean + deviation * both.y);                       \
                           });                                                                     \
  }
WBW_NORMALS(Normal, float, , )
WBW_NORMALS(NormalDouble, double, _double, )
WBW_NORMALS(LogNormal, float, , expf)
WBW_NORMALS(LogNormalDouble, double, _double, exp)
#undef WBW_NORMALS
