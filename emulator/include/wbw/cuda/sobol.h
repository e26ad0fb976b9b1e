// Sobol's quasi-random points, in the first dimensions of S. Joe and F. Y. Kuo's tables (2008).
#pragma once

#include "cuda_runtime.h"

typedef unsigned curandDirectionVectors32_t[32];
typedef unsigned long long curandDirectionVectors64_t[64];

namespace __wbw {

constexpr unsigned kSobolDimensions = 12;

template <class Word>
struct Sobol {
  static constexpr int kBits = 8 * sizeof(Word);
  Word i, x, direction_vectors[kBits];
};

template <class Word>
auto* sobol_directions() {
  constexpr int kBits = Sobol<Word>::kBits;
  // A polynomial's degree and its inner coefficients, then the first numbers.
  constexpr unsigned char kSeeds[kSobolDimensions][7] = {{0},
                                                         {1, 0, 1},
                                                         {2, 1, 1, 3},
                                                         {3, 1, 1, 3, 1},
                                                         {3, 2, 1, 1, 1},
                                                         {4, 1, 1, 1, 3, 3},
                                                         {4, 4, 1, 3, 5, 13},
                                                         {5, 2, 1, 1, 5, 5, 17},
                                                         {5, 4, 1, 1, 5, 5, 5},
                                                         {5, 7, 1, 1, 7, 11, 19},
                                                         {5, 11, 1, 1, 5, 1, 1},
                                                         {5, 13, 1, 1, 1, 3, 11}};
  static Word all[kSobolDimensions][kBits];
  for (unsigned d = 0; d < kSobolDimensions && all[d][0] == 0; ++d) {
    const int degree = kSeeds[d][0];
    Word* const v = all[d];
    for (int i = 0; i < kBits; ++i) {
      if (d == 0 || i < degree) {
        v[i] = Word(d == 0 ? 1 : kSeeds[d][2 + i]) << (kBits - 1 - i);
        continue;
      }
      v[i] = v[i - degree] ^ v[i - degree] >> degree;
      for (int k = 1; k < degree; ++k) v[i] ^= (kSeeds[d][1] >> (degree - 1 - k) & 1) * v[i - k];
    }
  }
  return all;
}

}  // namespace __wbw

typedef __wbw::Sobol<unsigned> curandStateSobol32, curandStateSobol32_t;
typedef __wbw::Sobol<unsigned long long> curandStateSobol64, curandStateSobol64_t;

template <class Word>
__host__ __device__ void skipahead(unsigned long long count, __wbw::Sobol<Word>* state) {
  const Word gray = (state->i += count) ^ state->i >> 1;
  state->x = 0;
  for (int bit = 0; bit < state->kBits; ++bit)
    state->x ^= (gray >> bit & 1) * state->direction_vectors[bit];
}

template <class Word>
__host__ __device__ void curand_init(const Word* directions, unsigned long long offset,
                                     __wbw::Sobol<Word>* state) {
  for (int bit = 0; bit < state->kBits; ++bit) state->direction_vectors[bit] = directions[bit];
  state->i = 0;
  skipahead(offset, state);
}

template <class Word>
__host__ __device__ Word curand(__wbw::Sobol<Word>* state) {
  const Word point = state->x;
  int bit = 0;
  while (bit + 1 < state->kBits && (state->i >> bit & 1) != 0) ++bit;
  state->x ^= state->direction_vectors[bit];
  ++state->i;
  return point;
}

template <class Word>
__host__ __device__ float curand_uniform(__wbw::Sobol<Word>* state) {
  return fmaf((float)(unsigned)(curand(state) >> (state->kBits - 32)), 0x1p-32F, 0x1p-33F);
}

template <class Word>
__host__ __device__ double curand_uniform_double(__wbw::Sobol<Word>* state) {
  const unsigned long long point = curand(state);
  return sizeof(Word) == 4 ? (point + 1.0) * 0x1p-32 : (point >> 11) * 0x1p-53 + 0x1p-54;
}
