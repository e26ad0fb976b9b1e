// The libraries' work is a command like a kernel's, and its memory is checked as a kernel's is.
#include "wbw/cuda/library_calls.h"

#include <algorithm>
#include <set>

#include "runtime/memory.hpp"
#include "runtime/trace.hpp"

namespace wbw::runtime {
namespace {

struct LibraryWork {
  const char* call;
  HostPlace place;
  void (*work)(void*);
  std::shared_ptr<void> data;
};

struct RunningWork {
  const LibraryWork& what;
  int device;
  checks::Footprint& footprint;
};
RunningWork* running_work = nullptr;

// Never destroyed: a program's static objects may hold handles.
std::set<std::pair<std::string, const void*>>& library_handles() {
  static auto& all = *new std::set<std::pair<std::string, const void*>>;
  return all;
}

cudaError_t submit_work(Session& s, const LibraryWork& what, cudaStream_t handle, bool waits) {
  const std::optional<StreamId> stream = find_stream(s, handle);
  if (!stream) return cudaErrorInvalidResourceHandle;
  if (const cudaError_t refusal = waits ? refuse_wait_in_capture(s, *stream) : cudaSuccess)
    return refusal;
  const auto again = [what](Session& later, cudaStream_t in) {
    return submit_work(later, what, in, false);
  };
  if (const auto result = capture(s, *stream, [&] { return Task{cudaGraphNodeTypeKernel, again}; }))
    return *result;
  const auto run = [&s, what,
                    device = s.queue.streams[*stream].device](checks::Footprint& footprint) {
    if (s.devices[device].fault != cudaSuccess) return;
    s.memory.assume_touched_pages_are_written();
    RunningWork under_way{what, device, footprint};
    running_work = &under_way;
    what.work(what.data.get());
    running_work = nullptr;
  };
  s.submit(*stream, {{what.call, what.place}, run, host_shares_memory(s)});
  return waits ? s.wait_for_stream(*stream) : cudaSuccess;
}

void report_work(Session& s, const char* kind, const std::string& problem,
                 std::vector<std::string> explanation, const Region* about = nullptr) {
  Finding finding = checks::error(kind, text(running_work->what.call, " ", problem),
                                  std::move(explanation), "reference");
  finding.where = checks::line_of(running_work->what.place);
  if (about != nullptr) checks::relate(finding, checks::allocated_at(*about), "allocated here");
  s.records.add(std::move(finding));
}

/// Null, after a finding, unless the operand lies within memory that the device can use.
const Region* region_for(Session& s, const __wbwOperand& operand, std::uint64_t span) {
  const std::uint64_t address = address_of(operand.address);
  const Region* region = s.memory.near(address);
  Device& device = s.devices[running_work->device];
  if (region == nullptr) {
    device.fault = cudaErrorIllegalAddress;
    report_work(
        s, address == 0 ? "out-of-bounds" : "device-access-to-host-memory",
        text("is given ", address == 0 ? "a null pointer" : "host memory", " as ", operand.name),
        {"The library's kernels read and write it, so it must be in the device's memory.",
         "Allocate it with cudaMalloc, and copy the data there first."});
    return nullptr;
  }
  const bool is_reachable = region->is_within_reach(
      running_work->device, device.peers | std::uint64_t{1} << running_work->device);
  if (!region->is_freed && is_reachable && region->contains(address, span)) return region;
  const std::string what = text(operand.name, " is in ", checks::description(*region));
  if (region->is_freed) {
    report_work(s, "use-after-free", "uses memory that has been freed",
                {text(what, ", which was freed", checks::at(checks::freed_at(*region)), ".")},
                region);
  } else if (!is_reachable) {
    device.fault = cudaErrorIllegalAddress;
    report_work(s, "wrong-device", "uses another device's memory",
                {text(what, ", on device ", region->device, ".")}, region);
  } else {
    const bool is_matrix = operand.columns > 1 && operand.rows > 1;
    report_work(s, "out-of-bounds", text("runs past the end of ", operand.name),
                {text(what, ". The call takes it for ",
                      is_matrix ? text(operand.columns, " columns of ", operand.rows, " elements, ",
                                       operand.stride, " apart")
                                : counted(operand.rows * operand.columns, "element"),
                      ", which ends at byte ", address - region->address + span, "."),
                 is_matrix ? "Matrices are stored by columns, and the leading dimension is the "
                             "distance from one column to "
                             "the next. For row-major matrices, swap A with B and m with n."
                           : "The count is of elements, and the allocation's size of bytes."},
                region);
  }
  return nullptr;
}

}  // namespace
}  // namespace wbw::runtime

using namespace wbw::runtime;

cudaError_t __wbwSubmitWork(const char* call, cudaStream_t stream, int waits, void (*work)(void*),
                            void (*drop)(void*), void* data) {
  const LibraryWork what{call, HostPlace::here(), work, {data, drop}};
  return api_call(call, [&](Session& s) { return submit_work(s, what, stream, waits != 0); });
}

void* __wbwReach(__wbwOperand operand) {
  using wbw::core::AccessKind;
  const LockedSession s;
  const std::uint64_t run = operand.rows * operand.element_bytes;
  const std::uint64_t pitch = operand.stride * operand.element_bytes;
  const Region* region =
      region_for(*s, operand, saturating_product(operand.columns - 1, pitch) + run);
  if (region == nullptr) return nullptr;
  const std::uint64_t start = address_of(operand.address) - region->address;
  for (std::uint64_t column = 0, at = start; column < operand.columns; ++column, at += pitch) {
    std::uint8_t* const shadow = region->shadow != nullptr ? region->shadow + at : nullptr;
    const void* gap =
        shadow != nullptr && operand.reads != 0 ? std::memchr(shadow, 0, run) : nullptr;
    if (gap != nullptr) {
      report_work(*s, "uninitialized-read",
                  text("reads a part of ", operand.name, " that was never written"),
                  {text("Byte ", static_cast<const std::uint8_t*>(gap) - region->shadow, " of ",
                        wbw::checks::description(*region), " has no value yet."),
                   operand.writes != 0
                       ? "The result is added to what is there. Fill it first, or pass a beta of 0."
                       : "Fill it first, and check the sizes and the leading dimension."},
                  region);
    }
    if (operand.reads != 0)
      running_work->footprint.add(*region, AccessKind::Read, region->address + at, run);
    if (operand.writes == 0) continue;
    running_work->footprint.add(*region, AccessKind::Write, region->address + at, run);
    if (shadow != nullptr) std::memset(shadow, 0xff, run);
    if (!s->records.prints) s->writers.forget(region->address + at, run);
  }
  return region->data + start;
}

void* __wbwBlasRoutine(const char* name) {
  void* routine = wbw::os::function_in("libblas.so.3", name);
  if (routine != nullptr) return routine;
  const LockedSession s;
  s->devices[running_work->device].fault = cudaErrorNotSupported;
  report_work(
      *s, "unsupported", "needs a BLAS, which is not installed",
      {"On Debian and Ubuntu: sudo apt-get install libopenblas0. With conda: install libblas.",
       "Or the program needs a GPU."});
  return nullptr;
}

void __wbwSetHandle(const char* library, const void* handle, int exists) {
  const LockedSession s;
  if (exists != 0) {
    library_handles().emplace(library, handle);
  } else {
    library_handles().erase({library, handle});
  }
}

int __wbwIsHandle(const char* library, const void* handle) {
  const LockedSession s;
  return static_cast<int>(library_handles().count({library, handle}));
}

int __wbwIsOnHost(const char* call, const char* name, const void* address) {
  const LockedSession s;
  const Region* region = s->memory.near(address_of(address));
  if (address != nullptr && (region == nullptr || region->host_may_access())) return 1;
  s->report(address == nullptr ? "invalid-call" : "host-access-to-device-memory",
            text(call, " is given ", address == nullptr ? "a null pointer" : "device memory",
                 " as ", name),
            {"The host uses this argument, so it must be the address of a variable of the host's.",
             "To keep scalars on the device, call cublasSetPointerMode with "
             "CUBLAS_POINTER_MODE_DEVICE."});
  return 0;
}

void __wbwReport(const char* call, const char* kind, const char* headline, const char* fact,
                 const char* cure) {
  const LockedSession s;
  s->report(wbw::checks::error(kind, text(call, " ", headline), {fact, cure}, "reference"),
            HostPlace::here());
}

void __wbwNote(const char* what, const char* message) {
  if (!is_tracing()) return;
  const LockedSession s;
  trace_call(*s, text(what, message != nullptr ? message : "").c_str(), cudaSuccess,
             s->records.host_counters);
}
