// What this chapter's tests share: streams on chosen cards, and what an answer's calls say about
// the order of its work. None of it depends on time, so it holds on a GPU too.
#pragma once

#include <grading/grading.hpp>
#include <map>
#include <set>

namespace queues {

using grading::Call;
using grading::contains;
using grading::expect;
using grading::Run;
using grading::text;

// Leaves `device` current, so that arrays declared after it are on that card too.
struct Stream {
  explicit Stream(int device = 0) {
    cudaSetDevice(device);
    cudaStreamCreate(&handle);
  }
  ~Stream() { cudaStreamDestroy(handle); }
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;

  cudaStream_t handle = nullptr;
};

inline bool is_launch(const Call& call) { return contains(call.name, "cudaLaunchKernel"); }
inline bool is_copy(const Call& call) { return contains(call.name, "cudaMemcpy"); }
inline bool is_allocation(const Call& call) { return contains(call.name, "cudaMalloc"); }

inline bool is_work(const Call& call) {
  return is_launch(call) || call.name == "cudaGraphLaunch" || contains(call.name, "Async");
}

inline int calls_like(const Run& ran, const std::string& part) {
  int count = 0;
  for (const Call& call : ran.calls) count += contains(call.name, part);
  return count;
}

// Expects that the host never waits, and that the default stream is left alone.
inline void expect_only_queues(const Run& ran) {
  for (const Call& call : ran.calls) {
    const bool is_async = contains(call.name, "Async");
    const bool waits = contains(call.name, "Synchronize") || contains(call.name, "Query") ||
                       (!is_async && (is_copy(call) || contains(call.name, "cudaFree")));
    expect(!waits, call.name + " makes the host wait. Only queue the work, and let streams wait.");
    expect(!(is_work(call) || contains(call.name, "cudaMemset")) || call.stream != nullptr,
           text(is_launch(call) ? "A launch" : "A call of " + call.name,
                " is in the default stream. Use the streams that you are given."));
  }
}

inline void expect_events_destroyed(const Run& ran) {
  const int made = calls_like(ran, "cudaEventCreate");
  const int destroyed = ran.count_calls("cudaEventDestroy");
  expect(destroyed == made, text("Your code creates ", grading::counted(made, "event"),
                                 " and destroys ", destroyed, "."));
}

// For each piece of work, those that are sure to have finished before it starts. All are known by
// their positions in Run::calls. It is for a run that passes expect_only_queues().
using Order = std::map<size_t, std::set<size_t>>;

inline Order order_of(const Run& ran) {
  Order before;
  std::map<cudaStream_t, std::set<size_t>> streams;
  std::map<cudaEvent_t, std::set<size_t>> events;
  for (size_t i = 0; i < ran.calls.size(); ++i) {
    const Call& call = ran.calls[i];
    std::set<size_t>& done = streams[call.stream];
    if (is_work(call)) {
      before[i] = done;
      done.insert(i);
    } else if (contains(call.name, "cudaEventRecord")) {
      events[call.events.at(0)] = done;
    } else if (call.name == "cudaStreamWaitEvent") {
      done.insert(events[call.events.at(0)].begin(), events[call.events.at(0)].end());
    } else if (call.name == "cudaEventDestroy") {
      events.erase(call.events.at(0));  // A GPU may give the same handle out again.
    }
  }
  return before;
}

inline std::string devices_text(const std::vector<int>& devices) {
  std::string list;
  for (const int device : devices) list += text(list.empty() ? "" : ", ", device);
  return "the devices " + list;
}

// As run(), but device 0 is current before the answer, and must be afterwards. It waits for all
// the `devices`.
inline Run run_on(const std::vector<int>& devices, const std::function<void()>& answer) {
  cudaSetDevice(0);
  Run ran = grading::run(answer);
  int current = 0;
  cudaGetDevice(&current);
  for (const int device : devices) {
    cudaSetDevice(device);
    cudaDeviceSynchronize();
  }
  cudaSetDevice(0);
  expect(current == 0, text("Device 0 was current before your function, and device ", current,
                            " is afterwards. Put the caller's choice back."));
  return ran;
}

}  // namespace queues
