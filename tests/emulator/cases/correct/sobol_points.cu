// nvcc: -lcurand
#include <curand_kernel.h>

#include <cstdio>

template <class State, class Word>
__global__ void show(Word* directions) {
  State state;
  curand_init(directions, 1000003, &state);
  skipahead((Word)77, &state);
  printf("%llx", (unsigned long long)curand(&state));
  printf(" %.9f", curand_uniform(&state));
  printf(" %.17f\n", curand_uniform_double(&state));
}

template <class State, class Word, int kBits>
void try_directions(Word (*directions)[kBits]) {
  for (int dimension = 0; dimension < 12; ++dimension) {
    unsigned long long digest = 0;
    for (Word word : directions[dimension]) digest = digest * 31 + word;
    printf("%llx ", digest % 65521);
  }
  Word* copy;
  cudaMalloc(&copy, sizeof directions[0]);
  cudaMemcpy(copy, directions[11], sizeof directions[0], cudaMemcpyHostToDevice);
  show<State><<<1, 1>>>(copy);
  cudaDeviceSynchronize();
  cudaFree(copy);
}

int main() {
  curandDirectionVectors32_t* narrow;
  curandDirectionVectors64_t* wide;
  curandGetDirectionVectors32(&narrow, CURAND_DIRECTION_VECTORS_32_JOEKUO6);
  curandGetDirectionVectors64(&wide, CURAND_DIRECTION_VECTORS_64_JOEKUO6);
  try_directions<curandStateSobol32>(narrow);
  try_directions<curandStateSobol64>(wide);

  float* points;
  cudaMallocManaged(&points, 12 * sizeof(float));
  for (curandRngType_t type : {CURAND_RNG_QUASI_SOBOL32, CURAND_RNG_QUASI_SOBOL64}) {
    curandGenerator_t generator;
    curandCreateGenerator(&generator, type);
    curandSetQuasiRandomGeneratorDimensions(generator, 3);
    for (int round = 0; round < 2; ++round) {
      curandGenerateUniform(generator, points, 12);
      cudaDeviceSynchronize();
      for (int i = 0; i < 12; ++i) printf("%g%c", points[i], i < 11 ? ' ' : '\n');
    }
    curandDestroyGenerator(generator);
  }
  cudaFree(points);
}
