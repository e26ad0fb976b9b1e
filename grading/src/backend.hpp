// What the harness needs from the place where kernels run. One of backend_emulator.cpp and
// backend_gpu.cpp is linked.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grading/run.hpp"
#include "grading/test.hpp"

namespace grading::backend {

struct Settings {
  std::string machine = "h100";
  std::uint64_t seed = 1;
  std::uint64_t max_steps = 200'000'000;
  Turns turns = Turns::Fair;
};

struct Finding {
  std::string kind;
  bool fails_test = true;
  std::string headline;
  std::string text;
};

// Forgets all records.
void start(const Settings& settings);
// Looks for leaks.
void finish();
std::vector<Finding> take_findings();
// Whether take_findings() may be called in a process that is dying.
bool findings_survive_a_crash();

// The answer's line that threw the latest exception, as further lines of text. Empty if unknown.
std::string describe_last_throw();

// Records since start().
std::vector<Launch> launches();
std::vector<Call> calls();
std::size_t live_allocations();
std::map<std::string, std::uint64_t> counters();
// Summed over the launches from this one on.
std::vector<Line> lines(std::size_t first_launch);

// A GPU judges no rules, knows no writers and fails no calls.
void begin_run();
void judge_run(Run& ran, std::size_t first_launch);
std::optional<Writer> writer_of(const void* address);
// A number for each element's writer, or 0.
std::vector<std::uint64_t> numbered_writers(const ArrayView& array);
void inject_failures(const std::function<int(const std::string& call)>& hook);

// Memory for a DeviceArray.
cudaError_t allocate(void** pointer, std::size_t size);
void release(void* pointer);

// Whether cuBLAS or cuRAND worked on the device. That is no launch, and no thread's load or store.
inline bool has_library_work(const std::vector<Call>& calls) {
  return std::any_of(calls.begin(), calls.end(), [](const Call& call) {
    return call.name.rfind("cublas", 0) == 0 || call.name.rfind("curand", 0) == 0;
  });
}

}  // namespace grading::backend
