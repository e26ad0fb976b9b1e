// The emulated machine and all that a program has done to it.
#pragma once

#include <atomic>
#include <chrono>
#include <mutex>

#include "checks/writers.hpp"
#include "core/execute.hpp"
#include "cuda.h"
#include "cuda_runtime_api.h"
#include "runtime/contexts.hpp"
#include "runtime/graphs/graph.hpp"
#include "runtime/host/timing.hpp"
#include "runtime/host_functions.hpp"
#include "runtime/machine.hpp"
#include "runtime/modules.hpp"
#include "runtime/queue.hpp"
#include "runtime/records.hpp"

namespace wbw::runtime {

using checks::counted;
using checks::text;
using core::Region;

/// What cudaFuncSetAttribute and its kin have chosen.
struct KernelSettings {
  std::optional<std::uint64_t> dynamic_shared_limit;
  bool allows_large_clusters = false;
  int carveout = cudaSharedmemCarveoutDefault;
  cudaFuncCache cache_preference = cudaFuncCachePreferNone;
};

struct Device {
  void print_output();
  /// A kernel that has been launched and has such an op, or null.
  const core::Kernel* user_of(core::Code code) const;

  Card properties{};
  core::Program* program = nullptr;
  std::size_t modules_loaded = 0;
  core::Limits limits;
  std::size_t stack_bytes = 1024;
  /// The limits that only tune speed, or are for features that the emulator lacks.
  std::map<cudaLimit, std::size_t> other_limits{{cudaLimitDevRuntimePendingLaunchCount, 2048},
                                                {cudaLimitMaxL2FetchGranularity, 64},
                                                {cudaLimitPersistingL2CacheSize, 0}};
  unsigned flags = 0;
  cudaFuncCache cache_preference = cudaFuncCachePreferNone;
  std::uint64_t peers = 0;         ///< A bit for each other device whose memory this one may use.
  std::uint64_t default_pool = 0;  ///< 0 until it is needed, as is the next.
  std::uint64_t current_pool = 0;
  std::map<const core::Kernel*, KernelSettings> kernel_settings;
  /// The kernels that have been launched, each with the kinds of op that it has.
  std::map<const core::Kernel*, std::set<core::Code>> launched;
  std::map<std::uint64_t, core::Texture> textures;
  /// Those whose blocks were once shared among cores in vain.
  std::set<const core::Kernel*> kernels_for_one_core;
  struct Sampled {
    unsigned launches = 0;
    std::optional<Estimate> estimate;
    bool runs_whole = false;
    std::uint64_t steps_beyond_samples = 0;
  };
  /// For each kernel, grid and block: its sampled launches, and the latest estimate.
  std::map<std::tuple<const core::Kernel*, Extent, Extent>, Sampled> samples;

  /// What ended a kernel. The host learns of it when it next waits, and from then on it is sticky.
  cudaError_t fault = cudaSuccess;
  bool host_knows_fault = false;
  /// What kernels have printed since the host last waited, and the first launch that did.
  std::string output;
  HostPlace output_origin;
  bool is_output_due = false;  ///< A query has shown that the kernels which printed are done.
};

struct Event {
  bool can_be_timed() const { return is_timed && is_recorded; }

  int device = 0;
  bool is_timed = true;
  bool was_reported_busy = false;
  Clock clock{};
  bool is_recorded = false;
  std::chrono::steady_clock::time_point recorded_at{};  ///< Only if it is timed.
  HostPlace created{};
  bool is_shared = false;  ///< With other processes.
};

struct CudaArray {
  core::Region* region = nullptr;
  cudaChannelFormatDesc format{};
  cudaExtent extent{};  ///< In elements, each at least 1.
  std::size_t element_bytes = 0;
  unsigned flags = 0;
  cudaExtent as_asked{};
};

struct Pool {
  int device = 0;
  std::uint64_t guests = 0;  ///< As a region's.
  std::vector<Region*> regions;
  /// By cudaMemPoolAttr.
  std::map<int, std::uint64_t> values{{cudaMemPoolReuseFollowEventDependencies, 1},
                                      {cudaMemPoolReuseAllowOpportunistic, 1},
                                      {cudaMemPoolReuseAllowInternalDependencies, 1}};
};

/// See room.hpp.
struct Room {
  std::uint64_t most_bytes = 0;  ///< For the whole process; 0 leaves it to the system.
  std::uint64_t allocated_at_last_look = 0;
  bool is_guarded = false;
  /// What was left and what was in use when the guard began, and the use at which it next looks.
  std::uint64_t at_start = 0;
  std::uint64_t resident_at_start = 0;
  std::uint64_t next_look = 0;
};

/// What CUDA keeps for each host thread.
struct ThreadState {
  std::uint64_t session = 0;
  int device = 0;
  cudaError_t last_error = cudaSuccess;
  std::uint64_t own_streams =
      0;  ///< Plus a device's number, its cudaStreamPerThread; 0 until used.
  std::chrono::duration<double> slept{};  ///< os::time_slept() when it last queued a command.
};

class Session {
 public:
  explicit Session(const Settings& chosen);
  /// Changes all settings but the machine.
  void apply(const Settings& chosen);

  std::uint64_t serial() const { return serial_; }
  ThreadState& thread() const;
  Device& device() { return devices[thread().device]; }
  Device& device_of(StreamId stream) { return devices[queue.streams[stream].device]; }
  bool has_device(int number) const {
    return number >= 0 && number < static_cast<int>(devices.size());
  }
  /// A number for a stream, event, array or texture that no other has had.
  std::uint64_t new_handle() { return next_handle_ += 16; }

  /// Records a mistake of the host. A running command uses records.add() instead.
  void report(Finding finding, const HostPlace& place, const core::Region* about = nullptr);
  /// The same, for an error in the call that is under way.
  void report(const std::string& kind, const std::string& message,
              std::vector<std::string> explanation, const core::Region* about = nullptr);
  void report_handle(const char* expected, const char* advice);

  // queue.cpp
  void submit(StreamId stream, Command command);
  /// Runs the commands that no host function holds up, without the host learning anything.
  void run_queue();
  /// Runs them all. Call it before taking away something that a command may need.
  void finish_queue();
  /// Runs a stream's commands too, unless one of its host functions blocks. Returns whether it did.
  bool catch_up(StreamId stream);
  void notice_sleep();
  /// Lets the host rely on all that `point` covers.
  void learn(const Clock& point);
  /// Whether a command could race with another stream's.
  bool streams_may_race() const;
  cudaError_t wait_for(const Clock& point, Device& waited, bool prints = true);
  cudaError_t wait_for_stream(StreamId stream);
  cudaError_t wait_for_device(int number);

  Settings settings;
  Records records;
  core::Memory memory;
  Room room;
  std::deque<core::Allocation> allocations;
  std::deque<core::Program> programs;  ///< Those from before a reset stay, for their lines.
  std::vector<Device> devices;
  Queue queue;
  HostFunctions host_functions;
  std::map<std::uint64_t, Event> events;
  std::map<std::uint64_t, CudaArray> arrays;
  std::map<std::uint64_t, unsigned> host_memory_flags;  ///< By region id.
  std::map<std::uint64_t, std::vector<cudaArray_t>> mipmaps;
  std::map<std::uint64_t, Pool> pools;
  std::map<std::uint64_t, CUmemAllocationProp> pieces;  ///< Of virtual memory, by their files.
  Graphs graphs;
  Contexts contexts;
  checks::Timeline timeline;
  checks::WriterLog writers;
  std::vector<std::pair<void*, std::uint64_t>> locked_pages;
  unsigned innocent_accesses = 0;  ///< To locked pages, since the last call.
  std::function<int(const std::string&)> failure_hook;
  const char* current_call = "";
  bool is_in_call = false;
  bool is_delegating = false;  ///< The call under way makes another as a part of itself.
  /// A refused launch whose error the program has not asked for.
  std::optional<HostPlace> unchecked_launch;
  /// The places in host code whose line has been looked up, which is too slow to do each time.
  std::set<const void*> examined_host_code;
  Timing timing;
  /// A program that calls exit() after an error is not expected to tidy up first.
  bool has_given_up = false;

 private:
  std::uint64_t serial_;
  std::uint64_t next_handle_ = 0x1000;
};

/// The only way to the session, which is made from the environment's settings on first use.
class LockedSession {
 public:
  /// All of the calling thread's holds on the lock, to let go of while it waits for another thread.
  class Holds {
   public:
    void unlock();
    void lock() const;

   private:
    int count_ = 0;
  };

  LockedSession() { ++holds; }
  ~LockedSession() { --holds; }
  LockedSession(const LockedSession&) = delete;
  LockedSession& operator=(const LockedSession&) = delete;

  /// By any thread.
  static bool is_held() { return holds != 0; }

  Session& operator*() const;
  Session* operator->() const { return &**this; }
  /// Puts a test in charge.
  void restart(const Settings& settings) const;

 private:
  /// Recursive, because the driver API and signal handlers come back in.
  static std::recursive_mutex mutex;
  static std::atomic<int> holds;
  std::lock_guard<std::recursive_mutex> lock_{mutex};
};

/// Adds the findings that only the end of a program shows.
void add_last_findings(Session& s);

}  // namespace wbw::runtime
