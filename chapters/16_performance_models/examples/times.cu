// Prints the times that ./course bench has recorded, and holds estimates against some of them. Run
// it from the repository's root.
#include "recorded.hpp"

// What an H100 can do in a millisecond.
constexpr double kCycles = 132 * 1.98e6;
constexpr double kSectors = 3352e6 / 32;

void compare(const char* ladder, const char* kernel, double sectors, double wavefronts) {
  std::printf("%-16s %9.0f %11.0f %10.2f %10.2f %12.2f\n", kernel, sectors / 1e6, wavefronts / 1e6,
              sectors / kSectors, wavefronts / kCycles,
              recorded_ms(recorded_ladder(ladder), kernel));
}

int main() {
  std::printf("[estimates]\n");
  std::printf("%-16s %21s %21s\n", "", "in millions", "estimated ms");
  std::printf("%-16s %9s %11s %10s %10s %12s\n", "kernel", "sectors", "wavefronts", "memory",
              "shared", "measured ms");
  // A request for 32 neighbouring floats takes 4 sectors, or 1 wavefront; down a column, 32.
  constexpr double kRequests = (1 << 28) / 32.0;
  compare("vector_loads", "vector_loads", 3 * 4 * kRequests, 0);
  compare("transpose", "transpose_tiled", 2 * 4 * kRequests, (1 + 32) * kRequests);
  compare("transpose", "bank_conflicts", 2 * 4 * kRequests, (1 + 1) * kRequests);
  // A warp's round loads a row of each tile, stores both in shared memory, and makes 64 loads
  // there.
  constexpr double kWarps = 4096 * 4096 / 32.0;
  constexpr double kRounds = kWarps * 4096 / 32;
  compare("matmul", "matmul_tiled", 2 * 4 * kRounds + 4 * kWarps, (2 + 64) * kRounds);

  for (const char* name : {"in_flight", "restrict", "fusion", "register_budget", "swizzle"}) {
    std::printf("[%s]\n", name);
    if (course::print_recorded(name) != 0) return 1;
  }
}
