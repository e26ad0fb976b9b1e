#include "runtime/memory.hpp"

#include <algorithm>

#include "runtime/host/causes.hpp"
#include "runtime/room.hpp"

namespace wbw::runtime {
namespace {

using core::AccessKind;

constexpr const char* kDirections[] = {"cudaMemcpyHostToHost", "cudaMemcpyHostToDevice",
                                       "cudaMemcpyDeviceToHost", "cudaMemcpyDeviceToDevice"};

/// An end of the copy under way whose type shows that it only leads to the data.
thread_local struct {
  const void* address;
  bool is_container;
} holder{};

/// One end of a transfer, and the memory that is there. No region means ordinary host memory.
struct End {
  const char* role;
  Place place;
  Region* region;
  std::uint64_t span;  ///< From its first byte to just past its last.

  bool is_on_device() const { return region != nullptr && !region->host_may_access(); }
  bool is_shared() const { return region != nullptr && region->host_may_access(); }
  std::uint8_t* data(std::uint64_t address) const {
    return region != nullptr ? region->data + (address - region->address)
                             : pointer_to<std::uint8_t*>(address);
  }
  std::uint8_t* shadow(std::uint64_t address) const {
    return region != nullptr && region->shadow != nullptr
               ? region->shadow + (address - region->address)
               : nullptr;
  }
  /// Notes that these bytes hold a value.
  void define(std::uint64_t address, std::uint64_t bytes) const {
    if (region != nullptr && bytes == region->bytes) core::shelve_shadow(*region);
    if (shadow(address) != nullptr) std::memset(shadow(address), 0xff, bytes);
  }
};

End end_at(Session& s, const char* role, Place place, const cudaExtent& extent) {
  constexpr std::uint64_t kHuge = std::uint64_t{1} << 62;
  Region* region = s.memory.near(place.address);
  // A queued kernel may free a block of the device's heap.
  if (region != nullptr && region->kind == Region::Kind::Heap) s.run_queue();
  return {role, place, region,
          std::min(saturating_product(extent.depth - 1, place.slice_pitch), kHuge) +
              std::min(saturating_product(extent.height - 1, place.pitch), kHuge) +
              std::min(extent.width, kHuge)};
}

template <class Visit>
void for_each_row(const Transfer& transfer, Visit visit) {
  for (std::uint64_t z = 0; z < transfer.extent.depth; ++z) {
    for (std::uint64_t y = 0; y < transfer.extent.height; ++y) {
      visit(transfer.to.address + z * transfer.to.slice_pitch + y * transfer.to.pitch,
            transfer.from.address + z * transfer.from.slice_pitch + y * transfer.from.pitch);
    }
  }
}

cudaError_t refuse(Session& s, const std::string& problem, std::vector<std::string> explanation,
                   const Region* about = nullptr, cudaError_t error = cudaErrorInvalidValue) {
  explanation.push_back(text("The call does nothing, and returns ", error_name(s, error), "."));
  s.report("invalid-copy", text(s.current_call, " ", problem), std::move(explanation), about);
  return error;
}

cudaError_t refuse_invalid_memory(Session& s, const End& end) {
  return refuse(
      s, text("has a ", end.role, " that is not ", counted(end.span, "byte"), " of valid memory"),
      {"Check that the pointer was set, and that the size is right."});
}

// A single row never steps by its pitch, and a GPU lets more pass there.
cudaError_t check_pitch(Session& s, const End& end, const cudaExtent& extent, bool is_copy) {
  const std::uint64_t pitch = end.place.pitch;
  const bool has_rows = extent.height > 1 || extent.depth > 1;
  const cudaError_t error =
      is_copy && has_rows ? cudaErrorInvalidPitchValue : cudaErrorInvalidValue;
  if (pitch < extent.width && (has_rows || (is_copy && pitch != 0))) {
    return refuse(
        s, text("has a ", end.role, " pitch smaller than a row"),
        {text("The pitch is ", pitch, " and the width is ", extent.width, ". Both count bytes.")},
        nullptr, error);
  }
  if (const std::uint64_t most = s.device().properties.memPitch; has_rows && pitch > most) {
    return refuse(s, text("has a ", end.role, " pitch that is too large"),
                  {text("The pitch is ", pitch, " bytes, and this device allows ", most, ".")},
                  nullptr, error);
  }
  if (extent.depth > 1 && end.place.slice_pitch / pitch < extent.height) {
    return refuse(s, text("has a ", end.role, " whose slices have too few rows"),
                  {text("Its ysize is ", end.place.slice_pitch / pitch,
                        " and the extent's height is ", extent.height, ".")},
                  nullptr, error);
  }
  return cudaSuccess;
}

cudaError_t check_kind(Session& s, const Transfer& transfer) {
  const cudaMemcpyKind kind = transfer.kind;
  if (kind < cudaMemcpyHostToHost || kind > cudaMemcpyDefault)
    return refuse(s, "has an unknown direction", {}, nullptr, cudaErrorInvalidMemcpyDirection);
  if (kind == cudaMemcpyDeviceToDevice || kind == cudaMemcpyDefault) return cudaSuccess;
  const bool is_wrong_destination = transfer.must_go_to_device && kind != cudaMemcpyHostToDevice;
  if (!is_wrong_destination && (!transfer.must_come_from_device || kind == cudaMemcpyDeviceToHost))
    return cudaSuccess;
  return refuse(s, "has a direction that it cannot copy in",
                {text("It says ", kDirections[kind], ", but the ",
                      is_wrong_destination ? "destination" : "source",
                      " of this call is always on the device.")},
                nullptr, cudaErrorInvalidMemcpyDirection);
}

cudaError_t check_not_heap(Session& s, const End& end) {
  if (end.region == nullptr || end.region->kind != Region::Kind::Heap) return cudaSuccess;
  return refuse(s, text("has a ", end.role, " that a kernel allocated"),
                {"Only kernels can use memory from malloc or new in device code. Have one copy "
                 "the data through a buffer from cudaMalloc."});
}

cudaError_t check_range(Session& s, const End& end) {
  const std::uint64_t address = end.place.address;
  if (address == 0) {
    return refuse(s, text("has a null ", end.role),
                  {"Was the memory allocated, and did that succeed?"});
  }
  if (end.region == nullptr) {
    const bool is_valid = !s.memory.is_device_address(address) && os::is_mapped(address);
    return is_valid ? cudaSuccess : refuse_invalid_memory(s, end);
  }
  const Region& region = *end.region;
  if (!region.is_freed && region.contains(address, end.span)) return cudaSuccess;
  const std::string what = checks::description(region);
  if (region.is_freed) {
    s.report("use-after-free", text(s.current_call, " uses memory that has been freed"),
             {text("The ", end.role, " is ", what, ", which was freed",
                   checks::at(checks::freed_at(region)), ".")},
             &region);
    return cudaErrorInvalidValue;
  }
  const auto offset = static_cast<std::int64_t>(address - region.address);
  std::vector<std::string> explanation{text("It covers ", counted(end.span, "byte"),
                                            offset == 0 ? "" : text(" from byte ", offset), " of ",
                                            what, ".")};
  const std::uint64_t ratio =
      region.bytes == 0 || end.span % region.bytes != 0 ? 0 : end.span / region.bytes;
  if (offset == 0 && ratio > 1 && ratio <= 16 && region.allocation != nullptr) {
    explanation.push_back(text("That is exactly ", ratio,
                               " times its size, so the allocation may be too small. Was it given "
                               "a count of elements, or sizeof another type, where the bytes of "
                               "this array are needed?"));
  }
  return refuse(s, text("runs past the end of its ", end.role), std::move(explanation), &region);
}

cudaError_t check_host_range(Session& s, const End& end) {
  if (end.region != nullptr) return cudaSuccess;
  const std::uint64_t address = end.place.address;
  if (address == address_of(holder.address)) {
    if (const std::string rows = explain_table_of_rows(address); !rows.empty())
      return refuse(s, text("is given a table of pointers as its ", end.role), {rows});
    return refuse(
        s, text("is given the address of a ", holder.is_container ? "container" : "pointer"),
        {text("The ", end.role, " is the variable itself, not the elements that it leads to. ",
              holder.is_container ? "Pass name.data()" : "Pass the pointer", ", without the &.")});
  }
  if (std::vector<std::string> why = explain_long_copy(end.role, address, end.span); !why.empty())
    return refuse(s, text("runs past the end of its ", end.role), std::move(why));
  return os::is_mapped(address + end.span - 1) ? cudaSuccess : refuse_invalid_memory(s, end);
}

/// For an end that should be on the device, and is ordinary host memory.
std::string likely_mix_up(Session& s, const End& end) {
  const std::uint64_t address = end.place.address;
  if (const Region* variable = variable_named_by(s, address)) {
    return text(checks::stand_in_for(*variable),
                " Copy with cudaMemcpyToSymbol and cudaMemcpyFromSymbol, or ask "
                "cudaGetSymbolAddress for a pointer.");
  }
  if (holds_device_pointer(s, address)) {
    return "It is the address of a device pointer. Pass the pointer itself, without the &.";
  }
  return "Device memory comes from cudaMalloc.";
}

cudaError_t check_direction(Session& s, const End& to, const End& from, cudaMemcpyKind kind) {
  if (kind == cudaMemcpyDefault) return cudaSuccess;
  const bool to_device = kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice;
  const bool from_device = kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice;
  const End* unreachable = to_device && to.region == nullptr       ? &to
                           : from_device && from.region == nullptr ? &from
                                                                   : nullptr;
  const bool is_mislabelled =
      (!to_device && to.is_on_device()) || (!from_device && from.is_on_device());
  if (unreachable == nullptr && !is_mislabelled) return cudaSuccess;

  const auto side = [](const End& end) { return end.is_on_device() ? "device" : "host"; };
  std::vector<std::string> explanation{
      text("The call says ", kDirections[kind], ", but its source is in ", side(from),
           " memory and its destination is in ", side(to), " memory.")};
  if (to_device != from_device && to_device == from.is_on_device() &&
      from_device == to.is_on_device()) {
    explanation.emplace_back(
        "The destination comes first, as in an assignment. Either the two "
        "pointers are swapped, or the direction is.");
  } else if (unreachable != nullptr) {
    explanation.push_back(
        text("Look at the ", unreachable->role, ". ", likely_mix_up(s, *unreachable)));
  }
  if (unreachable != nullptr)
    return refuse(s, "has the wrong direction for its pointers", std::move(explanation));
  // A GPU goes by the pointers here, and copies all the same.
  s.report("invalid-copy", text(s.current_call, " has the wrong direction for its pointers"),
           std::move(explanation));
  return cudaSuccess;
}

// The order of these checks, and of the next, is the hardware's.
cudaError_t check_arguments(Session& s, const Transfer& transfer, const End& to, const End& from) {
  for (const End* end : {&to, &from}) {
    if (transfer.extent.height == 1 && transfer.extent.depth == 1) break;
    if (const cudaError_t error = check_pitch(s, *end, transfer.extent, true)) return error;
  }
  if (transfer.must_go_to_device || transfer.must_come_from_device) {
    if (const cudaError_t error = check_range(s, transfer.must_go_to_device ? to : from))
      return error;
  }
  return check_kind(s, transfer);
}

cudaError_t check_memory(Session& s, const Transfer& transfer, const End& to, const End& from) {
  for (const End* end : {&to, &from}) {
    if (const cudaError_t error = check_pitch(s, *end, transfer.extent, true)) return error;
    if (const cudaError_t error = check_range(s, *end)) return error;
    if (const cudaError_t error = check_not_heap(s, *end)) return error;
  }
  if (const cudaError_t error = check_direction(s, to, from, transfer.kind)) return error;
  if (const cudaError_t error = check_host_range(s, to)) return error;
  return check_host_range(s, from);
}

// Padding, and the unused part of an output buffer, may be copied back without a value. So only a
// copy with no value at all is an error; a gap too big for padding is a warning.
void check_defined(Session& s, const Transfer& transfer, const End& from) {
  constexpr std::uint64_t kWidestPadding = 15;
  constexpr std::uint64_t kLongerThanAStruct = 256;
  std::uint64_t missing = 0;
  std::uint64_t gaps = 0;
  std::uint64_t first_gap = 0;
  bool is_suspicious = false;
  const std::uint64_t width = transfer.extent.width;
  for_each_row(transfer, [&](std::uint64_t /*to*/, std::uint64_t row) {
    const std::uint8_t* const begin = from.shadow(row);
    const std::uint8_t* const end = begin + width;
    for (const std::uint8_t* at = begin;
         (at = static_cast<const std::uint8_t*>(std::memchr(at, 0, end - at))) != nullptr;) {
      const std::uint8_t* const gap = at;
      at = std::find_if(at, end, [](std::uint8_t byte) { return byte != 0; });
      const auto size = static_cast<std::uint64_t>(at - gap);
      if (gaps++ == 0) first_gap = gap - from.region->shadow;
      missing += size;
      const bool is_lone_edge =
          gap == begin || (at == end && gaps == 1 && width >= kLongerThanAStruct);
      is_suspicious = is_suspicious || size > kWidestPadding || is_lone_edge;
    }
  });
  const std::uint64_t total = width * transfer.extent.height * transfer.extent.depth;
  if (missing != total && (!is_suspicious || from.region->pitch != 0)) return;
  const std::string what = checks::description(*from.region);
  if (missing == total) {
    s.report("uninitialized-read", "copy of device memory that was never written",
             {text("Nothing has written any of these ", counted(total, "byte"), " of ", what, "."),
              "Did the kernel run, and does it write to this buffer?"},
             from.region);
  } else {
    const bool looks_like_count = gaps == 1 && missing == total - first_gap &&
                                  (first_gap * 4 == total || first_gap * 8 == total);
    s.report(
        checks::warning(
            "uninitialized-read", "part of the device memory copied here was never written",
            {text("Nothing has written ", missing, " of these ", total, " bytes of ", what,
                  ", starting at byte ", first_gap, "."),
             looks_like_count
                 ? "Was an earlier copy or cudaMemset given the count of elements, where bytes "
                   "are needed? If a kernel fills the buffer, does the grid cover all of it?"
                 : "If every element should have a value, check that the grid covers them all: "
                   "dividing the length by the block size rounds down."}),
        HostPlace::here(), from.region);
  }
}

Command command_for(Session& s, const char* name, const End& to, const End& from,
                    std::function<void(checks::Footprint&)> run) {
  // Only the timeline asks for the place, and taking one costs more than a small copy.
  const bool needs_place = s.streams_may_race() || to.is_shared() || from.is_shared();
  const bool is_visible = !to.is_on_device() || !from.is_on_device();
  return {{name, needs_place ? HostPlace::here() : HostPlace()}, std::move(run), is_visible};
}

cudaError_t check_room(Session& s, StreamId stream, const End& to, const cudaExtent& extent) {
  // However short a row is, it takes a page.
  const std::uint64_t rows = saturating_product(extent.height, extent.depth);
  const std::uint64_t bytes = saturating_product(std::max(extent.width, os::page_size()), rows);
  return check_room_to_write(s, s.device_of(stream), to.data(to.place.address),
                             to.shadow(to.place.address), std::min(bytes, to.span), to.span);
}

bool is_empty(const cudaExtent& extent) {
  return extent.width == 0 || extent.height == 0 || extent.depth == 0;
}

void move_rows(Session& s, const Transfer& transfer, const End& to, const End& from,
               checks::Footprint& footprint) {
  const std::uint64_t width = transfer.extent.width;
  if (to.region != nullptr) core::expect_use(*to.region, width * transfer.extent.height);
  for_each_row(transfer, [&](std::uint64_t target, std::uint64_t source) {
    std::memmove(to.data(target), from.data(source), width);
    // The host may overwrite a gap in managed memory unseen.
    if (to.is_on_device() && from.shadow(source) != nullptr) core::restore_shadow(*to.region);
    if (to.is_on_device() && to.shadow(target) != nullptr && from.shadow(source) != nullptr) {
      std::memmove(to.shadow(target), from.shadow(source), width);
    } else {
      to.define(target, width);
    }
    if (to.region != nullptr) footprint.add(*to.region, AccessKind::Write, target, width);
    if (from.region != nullptr) footprint.add(*from.region, AccessKind::Read, source, width);
    if (s.records.prints) return;
    if (to.is_on_device() != from.is_on_device()) {
      const std::uint8_t* const values = to.data(target);
      std::string made = s.writers.select(source, values, width);
      // Host memory may match an earlier copy from the device in a few bytes, by chance.
      if (to.is_on_device()) made.assign(values, values + (made.size() == width ? 0 : width));
      s.records.deliveries.push_back(
          {to.is_on_device() ? Delivery::Kind::Sent : Delivery::Kind::Fetched,
           to.is_on_device() ? target : source, width, std::move(made), source});
    }
    if (from.region != nullptr) {
      s.writers.copy(target, source, to.data(target), width);
    } else {
      s.writers.forget(target, width);
    }
  });
  const char* counter = !from.is_on_device() && to.is_on_device()   ? "bytes_copied_to_device"
                        : from.is_on_device() && !to.is_on_device() ? "bytes_copied_to_host"
                        : from.is_on_device()                       ? "bytes_copied_on_device"
                                                                    : nullptr;
  ++s.records.host_counters["copies"];
  const std::uint64_t bytes = width * transfer.extent.height * transfer.extent.depth;
  if (counter != nullptr) s.records.host_counters[counter] += bytes;
  if (to.is_on_device() && from.is_on_device() && to.region->device != from.region->device)
    s.records.host_counters["bytes_copied_between_devices"] += bytes;
}

// A call that is not asynchronous shows what kernels have printed, even if it does not wait.
cudaError_t conclude(Session& s, const Transfer& transfer, StreamId stream, bool waits) {
  if (waits) return s.wait_for_stream(stream);
  Device& device = s.device_of(stream);
  if (!transfer.stream && device.user_of(core::Code::Print) != nullptr) {
    s.run_queue();
    device.print_output();
  }
  return cudaSuccess;
}

}  // namespace

bool holds_device_pointer(Session& s, std::uint64_t address) {
  return address % sizeof(void*) == 0 && !s.memory.is_device_address(address) &&
         s.memory.near(address) == nullptr && os::is_mapped(address) &&
         s.memory.at(*pointer_to<std::uint64_t*>(address)) != nullptr;
}

bool host_shares_memory(const Session& s) {
  return std::any_of(s.memory.live().begin(), s.memory.live().end(),
                     [](const auto& entry) { return entry.second->host_may_access(); });
}

Task task_of_copy(Transfer transfer) {
  return {cudaGraphNodeTypeMemcpy, [=](Session& s, cudaStream_t stream) mutable {
            transfer.stream = stream;
            return copy(s, transfer);
          }};
}

Task task_of_fill(Transfer transfer, std::uint32_t value, unsigned value_bytes) {
  return {cudaGraphNodeTypeMemset, [=](Session& s, cudaStream_t stream) mutable {
            transfer.stream = stream;
            return fill(s, transfer, value, value_bytes);
          }};
}

cudaError_t copy(Session& s, const Transfer& transfer) {
  const std::optional<StreamId> stream = find_stream(s, transfer.stream.value_or(nullptr));
  if (!stream) return cudaErrorInvalidResourceHandle;
  if (s.queue.graphs_being_launched == 0) {
    Call& call = s.records.call_under_way;
    call.to = pointer_to(transfer.to.address);
    call.from = pointer_to(transfer.from.address);
    call.bytes = transfer.extent.width * transfer.extent.height * transfer.extent.depth;
  }
  check_size(s.current_call, transfer.extent.width);
  if (is_empty(transfer.extent)) return cudaSuccess;
  const End to = end_at(s, "destination", transfer.to, transfer.extent);
  const End from = end_at(s, "source", transfer.from, transfer.extent);
  if (const cudaError_t error = check_arguments(s, transfer, to, from)) return error;
  if (const cudaError_t refusal = refusal_of_stream(s, *stream)) return refusal;
  if (const cudaError_t error = check_memory(s, transfer, to, from)) return error;
  if (const cudaError_t error = check_room(s, *stream, to, transfer.extent)) return error;
  if (const auto result = capture(s, *stream, [&] { return task_of_copy(transfer); }))
    return *result;

  const Device& device = s.device_of(*stream);
  if (from.region != nullptr && from.region->kind == Region::Kind::Managed)
    s.memory.assume_touched_pages_are_written();
  if (from.region != nullptr && !to.is_on_device()) {
    if (s.catch_up(*stream) && device.fault == cudaSuccess && from.region->shadow != nullptr)
      check_defined(s, transfer, from);
  }
  check_short_transfer(s, transfer);
  note_timed_work(s, *stream, nullptr);
  // A copy within the device never waits. Any copy into ordinary host memory does.
  const bool waits =
      to.region == nullptr || (!transfer.stream && !(to.is_on_device() && from.is_on_device()));
  // Ordinary host memory is read before the call returns, even if a host function holds up the
  // rest.
  std::shared_ptr<std::string> staged;
  if (!waits && from.region == nullptr && s.queue.has_host_function())
    staged = std::make_shared<std::string>(pointer_to<const char*>(from.place.address), from.span);
  const auto work = [&s, &device, transfer, to, from, staged](checks::Footprint& footprint) {
    Transfer actual = transfer;
    if (staged) actual.from.address = address_of(staged->data());
    if (device.fault == cudaSuccess) move_rows(s, actual, to, from, footprint);
  };
  Command command = command_for(s, "the copy", to, from, work);
  if (staged && to.is_on_device()) command.is_visible_to_host = false;
  s.submit(*stream, std::move(command));
  return conclude(s, transfer, *stream, waits);
}

cudaError_t fill(Session& s, const Transfer& transfer, std::uint32_t value, unsigned value_bytes) {
  const std::optional<StreamId> stream = find_stream(s, transfer.stream.value_or(nullptr));
  if (!stream) return cudaErrorInvalidResourceHandle;
  check_size(s.current_call, transfer.extent.width);
  if (is_empty(transfer.extent)) return cudaSuccess;
  const End to = end_at(s, "destination", transfer.to, transfer.extent);
  const auto check = [&] {
    if (const cudaError_t error = check_pitch(s, to, transfer.extent, false)) return error;
    if (const cudaError_t error = check_range(s, to)) return error;
    return to.region != nullptr ? cudaSuccess
                                : refuse(s, "was given host memory", {likely_mix_up(s, to)});
  };
  const auto as_task = [&] {
    Task task = task_of_fill(transfer, value, value_bytes);
    task.is_faulty = check() != cudaSuccess;
    return task;
  };
  if (const auto result = capture(s, *stream, as_task)) return *result;
  if (const cudaError_t error = check()) return error;
  if (const cudaError_t error = check_room(s, *stream, to, transfer.extent)) return error;

  const auto work = [=, &s](checks::Footprint& footprint) {
    const std::uint64_t width = transfer.extent.width;
    for_each_row(transfer, [&](std::uint64_t row, std::uint64_t /*source*/) {
      if (value_bytes == 1) std::memset(to.data(row), static_cast<int>(value), width);
      for (std::uint64_t at = 0; value_bytes > 1 && at < width; at += value_bytes)
        std::memcpy(to.data(row + at), &value, value_bytes);
      to.define(row, width);
      footprint.add(*to.region, AccessKind::Write, row, width);
      if (!s.records.prints) s.writers.forget(row, width);
    });
  };
  check_short_transfer(s, transfer);
  s.submit(*stream, command_for(s, "the memset", to, to, work));
  return conclude(s, transfer, *stream, !transfer.stream && to.is_shared());
}

}  // namespace wbw::runtime

void __wbwMarkHolder(const void* address, int is_container) {
  wbw::runtime::holder = {address, is_container != 0};
}
