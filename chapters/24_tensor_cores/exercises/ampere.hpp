/// @file
/// The PTX instructions of this chapter, as functions. They need compute capability 8.0.
#pragma once

/// PTX names a place in shared memory by 32 bits.
__device__ inline unsigned shared_address(const void* pointer) {
  return static_cast<unsigned>(__cvta_generic_to_shared(pointer));
}

/// Starts to copy 16 bytes from global to shared memory. Both addresses are multiples of 16.
/// Unless `is_inside`, it reads nothing and writes zeros.
// [copy]
__device__ inline void copy_async(void* to, const void* from, bool is_inside = true) {
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;"
               :
               : "r"(shared_address(to)), "l"(from), "r"(is_inside ? 16 : 0)
               : "memory");
}
// [copy]

/// The same for one float, which can go to any place.
__device__ inline void copy_float_async(float* to, const float* from, bool is_inside = true) {
  asm volatile("cp.async.ca.shared.global [%0], [%1], 4, %2;"
               :
               : "r"(shared_address(to)), "l"(from), "r"(is_inside ? 4 : 0)
               : "memory");
}

/// Makes a group of the copies that this thread has started since its last group. It may be empty.
__device__ inline void commit_copies() { asm volatile("cp.async.commit_group;" ::: "memory"); }

/// Waits for all of this thread's groups but the newest `kLeft`.
template <int kLeft>
__device__ void wait_for_copies() {
  asm volatile("cp.async.wait_group %0;" : : "n"(kLeft) : "memory");
}

/// A whole warp loads four matrices of 8 x 8 halves from shared memory. Lane `8 * m + r` points to
/// row `r` of matrix `m`, at a multiple of 16 bytes. In `to[m]`, each lane gets two neighbours in
/// row `lane / 4`, from column `lane % 4 * 2`.
__device__ inline void load_matrices(unsigned (&to)[4], const void* row) {
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])
               : "r"(shared_address(row))
               : "memory");
}

/// The same, but each lane gets two neighbours in column `lane / 4`, from row `lane % 4 * 2`.
__device__ inline void load_matrices_transposed(unsigned (&to)[4], const void* row) {
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])
               : "r"(shared_address(row))
               : "memory");
}

/// A whole warp adds the product of 16 x 16 and 16 x 8 halves to 16 x 8 sums. The lesson draws
/// which lane holds what.
// [mma]
__device__ inline void multiply_add(float (&sums)[4], const unsigned (&a)[4], unsigned b0,
                                    unsigned b1) {
  asm volatile(
      "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
      "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b0), "r"(b1));
}
// [mma]
