// The functions of wbw/emulator.hpp. They watch a program, and never change how it executes.
#include <utility>

#include "report/report.hpp"
#include "runtime/memory.hpp"

namespace wbw {
namespace {

using runtime::LockedSession;

/// The session, once all that has been issued has run.
struct Settled : LockedSession {
  Settled() { (*this)->run_queue(); }
};

/// As many of some bytes as exist, on the host or the device. Reading them is no missing wait.
struct ReadableBytes {
  ReadableBytes(const void* address, std::uint64_t wanted)
      : first(static_cast<const std::uint8_t*>(address)), size(wanted) {
    const std::uint64_t at = runtime::address_of(address);
    if (const core::Region* region = s->memory.at(at)) {
      first = region->data + (at - region->address);
      size = std::min(size, region->address + region->bytes - at);
    } else if (s->memory.is_device_address(at)) {
      size = 0;
    }
    unlock_host_pages(*s);
  }
  ~ReadableBytes() { lock_host_pages(*s); }

  const Settled s;
  const std::uint8_t* first;
  std::uint64_t size;
};

}  // namespace

void start(const Settings& settings) { LockedSession().restart(settings); }
void finish() { add_last_findings(*LockedSession()); }
std::vector<Finding> findings() { return Settled()->records.findings; }
const std::vector<Launch>& launches() { return Settled()->records.launches; }
Counters host_counters() { return Settled()->records.host_counters; }
std::vector<Call> calls() { return LockedSession()->records.calls; }
SourceLocation last_throw() { return checks::line_of(os::last_throw()); }
std::string quote(const SourceLocation& where) { return report::quote(where); }

std::vector<Finding> take_findings() {
  const Settled s;
  s->records.seen.clear();
  return std::exchange(s->records.findings, {});
}

std::string describe(const Finding& finding) {
  return report::describe(finding, LockedSession()->records.root);
}

void on_fatal_finding(std::function<void(const Finding&)> handler) {
  const LockedSession lock;
  runtime::fatal_handler() = std::move(handler);
}

void inject_failures(std::function<int(const std::string& call)> hook) {
  LockedSession()->failure_hook = std::move(hook);
}

std::size_t live_allocations() {
  const LockedSession s;
  std::size_t count = 0;
  for (const auto& [id, region] : s->memory.live()) count += region->allocation != nullptr ? 1 : 0;
  return count;
}

std::string stored_by_kernels(const void* allocation) {
  const Settled s;
  const core::Region* region = s->memory.at(runtime::address_of(allocation));
  if (region == nullptr || region->host_may_access()) return "";
  return s->writers.select(region->address, region->data, region->bytes);
}

std::vector<Delivery> take_deliveries() { return std::exchange(Settled()->records.deliveries, {}); }

std::optional<Writer> writer_of(const void* address) {
  const ReadableBytes bytes(address, 1);
  if (bytes.size == 0) return std::nullopt;
  return bytes.s->writers.writer_of(runtime::address_of(address), *bytes.first);
}

std::vector<std::uint64_t> numbered_writers(const void* first, std::size_t stride,
                                            std::size_t count) {
  const ReadableBytes bytes(first, stride * count);
  std::vector<std::uint64_t> numbers =
      bytes.s->writers.numbered(runtime::address_of(first), bytes.first, bytes.size, stride);
  numbers.resize(count);
  return numbers;
}

}  // namespace wbw
