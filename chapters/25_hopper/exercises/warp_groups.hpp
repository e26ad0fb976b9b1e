/// @file
/// The instructions of `wgmma`, as functions. They need the architecture `sm_90a`, and all 128
/// threads of a warp group must call them together.
#pragma once

#include <cstdint>

#include "bulk_copies.hpp"

/// The descriptor of 16 terms of a strip, from `first` onwards. The strip has rows of 128 bytes
/// with the 128-byte swizzle, and starts at a multiple of 1024 bytes. `first` is `&strip[row][k]`,
/// where `row` is a multiple of 8 and `k` of 16.
// [describe]
__device__ inline std::uint64_t describe(const void* first) {
  const std::uint64_t start = shared_address(first) % (1 << 18) / 16;
  const std::uint64_t to_next_eight_rows = 8 * 128 / 16;
  const std::uint64_t swizzle_of_128_bytes = 1;
  return start | to_next_eight_rows << 32 | swizzle_of_128_bytes << 62;
}
// [describe]

/// Comes before each batch of products, so that they see what the sums hold.
__device__ inline void begin_products() { asm volatile("wgmma.fence.sync.aligned;" ::: "memory"); }

/// Makes a group of the products that have been started since the last group.
__device__ inline void commit_products() {
  asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
}

/// Waits for all groups but the newest `kLeft`. Their strips may then be overwritten, and if none
/// is left, `sums` may be read.
template <int kLeft, int kPieces>
__device__ void wait_for_products(float (&sums)[kPieces][4]) {
  asm volatile("wgmma.wait_group.sync.aligned %0;" : : "n"(kLeft) : "memory");
  // The compiler thinks that the sums were ready at once. This keeps it from using them earlier.
  if constexpr (kLeft == 0) {
#pragma unroll
    for (int j = 0; j < kPieces; ++j) {
      asm volatile("" : "+f"(sums[j][0]), "+f"(sums[j][1]), "+f"(sums[j][2]), "+f"(sums[j][3]));
    }
  }
}

/// @cond INTERNAL
#define SUMS_4(j) "+f"(sums[j][0]), "+f"(sums[j][1]), "+f"(sums[j][2]), "+f"(sums[j][3])
#define SUMS_16(j) SUMS_4(j), SUMS_4((j) + 1), SUMS_4((j) + 2), SUMS_4((j) + 3)
/// @endcond

/// Starts to add 16 terms to 64 x 128 sums, from the descriptors of 64 rows of `a` and 128 rows of
/// `bt`, both in bfloat16. Warp `w` of the group has the 16 rows from `16 * w`. Its `sums[j]` are
/// the 8 columns from `8 * j`, laid out as for `mma.sync`.
__device__ inline void start_product(float (&sums)[16][4], std::uint64_t a, std::uint64_t bt) {
  asm volatile(
      "wgmma.mma_async.sync.aligned.m64n128k16.f32.bf16.bf16 {"
      "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, "
      "%14, %15, %16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, "
      "%28, %29, %30, %31, %32, %33, %34, %35, %36, %37, %38, %39, %40, %41, "
      "%42, %43, %44, %45, %46, %47, %48, %49, %50, %51, %52, %53, %54, %55, "
      "%56, %57, %58, %59, %60, %61, %62, %63"
      "}, %64, %65, 1, 1, 1, 0, 0;"
      : SUMS_16(0), SUMS_16(4), SUMS_16(8), SUMS_16(12)
      : "l"(a), "l"(bt)
      : "memory");
}

/// The same for 64 x 256 sums, and 256 rows of `bt`.
__device__ inline void start_product(float (&sums)[32][4], std::uint64_t a, std::uint64_t bt) {
  asm volatile(
      "wgmma.mma_async.sync.aligned.m64n256k16.f32.bf16.bf16 {"
      "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, "
      "%14, %15, %16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, "
      "%28, %29, %30, %31, %32, %33, %34, %35, %36, %37, %38, %39, %40, %41, "
      "%42, %43, %44, %45, %46, %47, %48, %49, %50, %51, %52, %53, %54, %55, "
      "%56, %57, %58, %59, %60, %61, %62, %63, %64, %65, %66, %67, %68, %69, "
      "%70, %71, %72, %73, %74, %75, %76, %77, %78, %79, %80, %81, %82, %83, "
      "%84, %85, %86, %87, %88, %89, %90, %91, %92, %93, %94, %95, %96, %97, "
      "%98, %99, %100, %101, %102, %103, %104, %105, %106, %107, %108, %109, %110, %111, "
      "%112, %113, %114, %115, %116, %117, %118, %119, %120, %121, %122, %123, %124, %125, "
      "%126, %127"
      "}, %128, %129, 1, 1, 1, 0, 0;"
      : SUMS_16(0), SUMS_16(4), SUMS_16(8), SUMS_16(12), SUMS_16(16), SUMS_16(20), SUMS_16(24),
        SUMS_16(28)
      : "l"(a), "l"(bt)
      : "memory");
}

#undef SUMS_16
#undef SUMS_4
