// What the calls about memory share.
#pragma once

#include "os/signals.hpp"
#include "runtime/api.hpp"

namespace wbw::runtime {

/// The product, or the largest number if that overflows.
inline std::uint64_t saturating_product(std::uint64_t a, std::uint64_t b) {
  return __builtin_mul_overflow(a, b, &a) ? ~std::uint64_t{0} : a;
}

// allocation.cpp
/// Allocates on the current device, if it has room. Zero bytes give a null pointer.
cudaError_t allocate(Session& s, void** pointer, core::Region::Kind kind, std::uint64_t bytes);
void release(Session& s, core::Region& region);
/// A node that frees. The memory stays, for the next launch of its graph.
Task task_of_free(Session& s, const void* pointer);
void report_leaks(Session& s);

// textures.cpp
/// 0 unless the format has 1, 2 or 4 equal channels of a kind that the emulator reads.
std::size_t element_bytes(const cudaChannelFormatDesc& format);
/// Null, after a finding, unless `handle` is an array that has not been freed.
const CudaArray* find_array(Session& s, cudaArray_const_t handle);
const std::vector<cudaArray_t>* find_mipmap(Session& s, cudaMipmappedArray_const_t handle);

// page_locks.cpp
void lock_host_pages(Session& s);
void unlock_host_pages(Session& s);
bool is_on_lockable_page(Session& s, const os::Fault& fault);
/// Lets the access through. Returns whether the page should be locked again after it.
bool open_locked_page(Session& s, const os::Fault& fault);

// crash.cpp
[[noreturn]] void end_with_crash(Session& s, const os::Fault& fault);
[[noreturn]] void end_with(Session& s, Finding finding, const HostPlace& place,
                           const Region* about = nullptr);
std::function<void(const Finding&)>& fatal_handler();

// transfer.cpp
/// One end of a transfer.
struct Place {
  std::uint64_t address = 0;
  std::uint64_t pitch = 0;        ///< From one row to the next.
  std::uint64_t slice_pitch = 0;  ///< From one slice to the next.
};

/// Empty for a call that is not asynchronous.
using OptionalStream = std::optional<cudaStream_t>;

struct Transfer {
  Place to;
  Place from;
  cudaExtent extent{0, 1, 1};  ///< The width is in bytes.
  cudaMemcpyKind kind = cudaMemcpyDefault;
  OptionalStream stream{};
  /// For the calls whose name or arguments say that an end is an array or a variable.
  bool must_go_to_device = false;
  bool must_come_from_device = false;
};

inline Transfer linear_transfer(const void* to, const void* from, std::size_t bytes,
                                cudaMemcpyKind kind, OptionalStream stream = {}) {
  return {{address_of(to), bytes, 0}, {address_of(from), bytes, 0}, {bytes, 1, 1}, kind, stream};
}

inline Place place_of(const cudaPitchedPtr& memory) {
  return {address_of(memory.ptr), memory.pitch, memory.pitch * memory.ysize};
}

/// The place of a box within an array, if it fits. Widths and x are in bytes.
std::optional<Place> place_in(Session& s, cudaArray_const_t handle, cudaPos start, cudaExtent box);

/// Whether the host keeps a pointer to the runtime's memory at `address`.
bool holds_device_pointer(Session& s, std::uint64_t address);

/// Any kernel might follow a pointer to memory that the host can use too.
bool host_shares_memory(const Session& s);

Task task_of_copy(Transfer transfer);
Task task_of_fill(Transfer transfer, std::uint32_t value, unsigned value_bytes);
cudaError_t copy(Session& session, const Transfer& transfer);
/// Repeats the lowest `value_bytes` of `value`. Ignores the transfer's `from` and `kind`.
cudaError_t fill(Session& session, const Transfer& transfer, std::uint32_t value,
                 unsigned value_bytes = 1);

}  // namespace wbw::runtime
