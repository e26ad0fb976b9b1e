// The lesson's small calculations, each done by one thread.
#include <cmath>
#include <course/check.hpp>
#include <cstdio>

// [odds]
__global__ void chances(float first, float second) {
  const float plain = expf(first) / (expf(first) + expf(second));
  const float highest = fmaxf(first, second);
  const float shifted = expf(first - highest) / (expf(first - highest) + expf(second - highest));
  printf("scores %5.0f and %5.0f: plain %5.3f, shifted %5.3f\n", first, second, plain, shifted);
}
// [odds]

__global__ void running_sum() {
  const float elements[] = {1, 0, 2, 1, 3, 2};
  float highest = elements[0];
  float sum = 0;
  printf("element  maximum  old sum times  plus   sum\n");
  for (const float element : elements) {
    const float shrink = expf(highest - fmaxf(highest, element));
    highest = fmaxf(highest, element);
    sum = sum * shrink + expf(element - highest);
    printf("%7.0f %8.0f %14.2f %5.2f %5.2f\n", element, highest, shrink, expf(element - highest),
           sum);
  }
}

// Never fused with the next addition, so that every compiler rounds alike.
__device__ float square(float x) { return __fmul_rn(x, x); }

// [variance]
__global__ void barometer(float usual) {
  const float changes[] = {-3, 1, 4, 0, -2, 2, -1, -1};
  float sum = 0;
  float sum_of_squares = 0;
  float count = 0;
  float mean = 0;
  float squares = 0;
  for (const float change : changes) {
    const float reading = usual + change;
    sum += reading;
    sum_of_squares += square(reading);

    const float gap = reading - mean;
    count += 1;
    mean += gap / count;
    squares += gap * (reading - mean);
  }
  printf("around %6.0f: by sums %8.2f, by Welford %4.2f\n", usual,
         sum_of_squares / count - square(sum / count), squares / count);
}
// [variance]

// [nudge]
double loss_of(const double (&logits)[3], int target) {
  const double sum = std::exp(logits[0]) + std::exp(logits[1]) + std::exp(logits[2]);
  return -std::log(std::exp(logits[target]) / sum);
}

double slope_of(int which, int target) {
  double logits[3] = {2, 0, 1};
  const double before = loss_of(logits, target);
  logits[which] += 1e-6;
  return (loss_of(logits, target) - before) / 1e-6;
}
// [nudge]

void section(int number) {
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());
  std::printf("[%d]\n", number);
}

int main() {
  section(1);
  for (const float second : {0.0f, 100.0f, -200.0f}) chances<<<1, 1>>>(second + 1, second);
  section(2);
  running_sum<<<1, 1>>>();
  section(3);
  for (const float usual : {0.0f, 1013.0f, 101325.0f}) barometer<<<1, 1>>>(usual);
  CUDA_CHECK(cudaDeviceSynchronize());
  std::printf("[4]\n");
  for (int i = 0; i < 3; ++i) {
    std::printf("logit %d: probability %.3f, slope %6.3f%s\n", i, std::exp(-loss_of({2, 0, 1}, i)),
                slope_of(i, 2), i == 2 ? "  (the target)" : "");
  }
}
