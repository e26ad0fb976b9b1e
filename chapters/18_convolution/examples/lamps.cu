// figure: figures/trapezium.svg
// A ring of lamps. In each step, a lamp is lit if just one of its two neighbours was. Given a path,
// the program also draws which slots of a tile are still right after each step.
#include <course/check.hpp>
#include <cstdio>

#include "../../10_shared_memory/examples/svg.hpp"

constexpr int kLamps = 64;
constexpr int kOwn = 16;
constexpr int kSteps = 4;

// [kernel]
// A block has a thread for each slot: kOwn, and `halo` more at each end.
__global__ void advance(const int* before, int* after, int steps, int halo) {
  __shared__ int tile[kOwn + 2 * kSteps];
  const int slot = threadIdx.x;
  const int last = blockDim.x - 1;
  const int lamp = (blockIdx.x * kOwn - halo + slot + kLamps) % kLamps;

  int is_lit = before[lamp];
  for (int step = 0; step < steps; ++step) {
    tile[slot] = is_lit;
    __syncthreads();
    if (slot > 0 && slot < last) is_lit = tile[slot - 1] != tile[slot + 1];
    __syncthreads();
  }
  if (slot >= halo && slot < halo + kOwn) after[lamp] = is_lit;
}
// [kernel]

void print_row(const char* name, const int* lamps, const char* marks) {
  std::printf("%-22s", name);
  for (int i = 0; i < kLamps; ++i) std::printf("%s%c", i % kOwn == 0 ? " " : "", marks[lamps[i]]);
  std::printf("\n");
}

int draw(int argc, char** argv) {
  constexpr int kSlots = kOwn + 2 * kSteps;
  constexpr int kCell = 24;
  const auto left_of = [](int slot) { return 110 + slot * kCell; };
  Svg svg(argc, argv, left_of(kSlots) + 16, 220);
  svg.label(left_of(kSteps / 2), 24, "halo");
  svg.label(left_of(kSlots / 2), 24, "the block's own lamps");
  svg.label(left_of(kSlots - kSteps / 2), 24, "halo");
  for (int step = 0; step <= kSteps; ++step) {
    const int top = 36 + step * (kCell + 6);
    char name[16];
    std::snprintf(name, sizeof name, step == 0 ? "loaded" : "after step %d", step);
    svg.label(55, top + 17, name);
    for (int slot = 0; slot < kSlots; ++slot) {
      const bool is_right = slot >= step && slot < kSlots - step;
      const bool is_own = slot >= kSteps && slot < kSteps + kOwn;
      svg.cell(left_of(slot), top, kCell, is_own ? kBlue : is_right ? kOrange : kGrey);
      if (!is_right) svg.label(left_of(slot) + kCell / 2, top + 17, "?");
    }
  }
  svg.label(left_of(kSlots / 2), 204, "Only these are stored.");
  return svg.finish();
}

int main(int argc, char** argv) {
  int* rows = nullptr;
  CUDA_CHECK(cudaMallocManaged(&rows, (kSteps + 3) * kLamps * sizeof(int)));
  const auto row = [&](int k) { return rows + k * kLamps; };
  const auto launch = [&](int from, int to, int steps, int halo) {
    advance<<<kLamps / kOwn, kOwn + 2 * halo>>>(row(from), row(to), steps, halo);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaDeviceSynchronize());
  };
  for (int i = 0; i < kLamps; ++i) rows[i] = i == 7 || i == 28 || i == 51;
  print_row("at the start", rows, ".#");
  for (int step = 0; step < kSteps; ++step) {
    launch(step, step + 1, 1, 1);
    print_row(step == 0 ? "a launch for each step" : "", row(step + 1), ".#");
  }
  launch(0, kSteps + 1, kSteps, kSteps);
  print_row("4 steps, halo of 4", row(kSteps + 1), ".#");
  launch(0, kSteps + 2, kSteps, kSteps - 1);
  print_row("4 steps, halo of 3", row(kSteps + 2), ".#");
  CUDA_CHECK(cudaFree(rows));
  return argc > 1 ? draw(argc, argv) : 0;
}
