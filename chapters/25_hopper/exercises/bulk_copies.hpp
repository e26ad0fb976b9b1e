/// @file
/// Tensor maps, bulk copies and their barriers, as functions. They need compute capability 9.0.
#pragma once

#include <cuda.h>
#include <cudaTypedefs.h>

#include <course/check.hpp>
#include <cstdint>

/// Calls the driver's `cuTensorMapEncodeTiled` for a matrix, and ends the program if it refuses.
/// The matrix starts at a multiple of 16 bytes, and so does each of its rows.
inline CUtensorMap make_tensor_map(CUtensorMapDataType type, const void* matrix, int columns,
                                   int rows, size_t bytes_between_rows, int box_columns,
                                   int box_rows, CUtensorMapSwizzle swizzle) {
  // Asking the runtime for the function saves linking with the driver.
  static void* encode = nullptr;
  if (encode == nullptr) {
    CUDA_CHECK(cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", &encode, 12000,
                                                cudaEnableDefault));
  }
  const cuuint64_t sides[] = {cuuint64_t(columns), cuuint64_t(rows)};
  const cuuint64_t strides[] = {bytes_between_rows};
  const cuuint32_t box[] = {cuuint32_t(box_columns), cuuint32_t(box_rows)};
  const cuuint32_t steps[] = {1, 1};  // Take every element.
  CUtensorMap map;
  const CUresult result = reinterpret_cast<PFN_cuTensorMapEncodeTiled_v12000>(encode)(
      &map, type, 2, const_cast<void*>(matrix), sides, strides, box, steps,
      CU_TENSOR_MAP_INTERLEAVE_NONE, swizzle, CU_TENSOR_MAP_L2_PROMOTION_L2_128B,
      CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
  CUDA_CHECK(result == CUDA_SUCCESS ? cudaSuccess : cudaErrorInvalidValue);
  return map;
}

/// PTX names a place in shared memory by 32 bits.
__device__ inline unsigned shared_address(const void* pointer) {
  return static_cast<unsigned>(__cvta_generic_to_shared(pointer));
}

/// Shows this thread's earlier stores in shared memory to the copy engine and the tensor cores.
__device__ inline void fence_for_async() {
  asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
}

/// An `mbarrier`, which must be in shared memory. A phase ends when it has had all its arrivals,
/// and all the bytes that they announced. The next phase then begins.
struct Mbarrier {
  /// One thread calls this, and the others wait at a barrier before they use it.
  __device__ void init(int arrivals) {
    asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;"
                 :
                 : "r"(shared_address(this)), "r"(arrivals)
                 : "memory");
    fence_for_async();
  }

  /// Counts one arrival, and does not wait.
  __device__ void arrive() {
    asm volatile("mbarrier.arrive.shared::cta.b64 _, [%0];"
                 :
                 : "r"(shared_address(this))
                 : "memory");
  }

  /// The same, at this barrier's twin in the cluster's block of that `rank`.
  __device__ void arrive_in_block(int rank) {
    unsigned twin = 0;
    asm("mapa.shared::cluster.u32 %0, %1, %2;" : "=r"(twin) : "r"(shared_address(this)), "r"(rank));
    asm volatile("mbarrier.arrive.shared::cluster.b64 _, [%0];" : : "r"(twin) : "memory");
  }

  /// Counts one arrival, and announces that copies will bring so many `bytes` in this phase.
  __device__ void arrive_and_expect(int bytes) {
    asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;"
                 :
                 : "r"(shared_address(this)), "r"(bytes)
                 : "memory");
  }

  /// Waits for the end of `phase`, counted from 0. Only its lowest bit is looked at, so it must be
  /// the present phase or the one before. A new barrier acts as if phase -1 had just ended.
  __device__ void wait(int phase) {
    // NOLINTNEXTLINE(bugprone-infinite-loop): the instruction sets it
    for (unsigned has_ended = 0; has_ended == 0;) {
      asm volatile(
          "{ .reg .pred p; mbarrier.try_wait.parity.shared::cta.b64 p, [%1], %2; "
          "selp.u32 %0, 1, 0, p; }"
          : "=r"(has_ended)
          : "r"(shared_address(this)), "r"(phase & 1)
          : "memory");
    }
  }

  std::uint64_t state;  ///< Only the instructions above may touch it.
};

/// Starts to copy the box with this top left corner into shared memory. What lies outside the
/// matrix becomes zeros. All of the box's bytes are reported to `barrier`.
__device__ inline void load_box(void* to, const CUtensorMap& map, int column, int row,
                                Mbarrier& barrier) {
  asm volatile(
      "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes "
      "[%0], [%1, {%2, %3}], [%4];"
      :
      : "r"(shared_address(to)), "l"(&map), "r"(column), "r"(row), "r"(shared_address(&barrier))
      : "memory");
}

/// The same, to this place and barrier in each block of the cluster whose bit is set in `ranks`.
__device__ inline void multicast_box(void* to, const CUtensorMap& map, int column, int row,
                                     Mbarrier& barrier, unsigned short ranks) {
  asm volatile(
      "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes"
      ".multicast::cluster [%0], [%1, {%2, %3}], [%4], %5;"
      :
      : "r"(shared_address(to)), "l"(&map), "r"(column), "r"(row), "r"(shared_address(&barrier)),
        "h"(ranks)
      : "memory");
}

/// Starts to copy a box out of shared memory. What lies outside the matrix is dropped.
__device__ inline void store_box(const CUtensorMap& map, int column, int row, const void* from) {
  asm volatile("cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [%0, {%1, %2}], [%3];"
               :
               : "l"(&map), "r"(column), "r"(row), "r"(shared_address(from))
               : "memory");
  asm volatile("cp.async.bulk.commit_group;" ::: "memory");
}

/// Waits until all of this thread's stores but the newest `kLeft` have read their shared memory.
template <int kLeft>
__device__ void wait_for_stores() {
  asm volatile("cp.async.bulk.wait_group.read %0;" : : "n"(kLeft) : "memory");
}
