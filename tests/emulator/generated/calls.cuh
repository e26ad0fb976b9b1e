// The memory, streams and events of one sequence of calls, and the log of its calls.
#pragma once

#include <algorithm>
#include <cstring>
#include <random>
#include <string>
#include <vector>

constexpr size_t kBytes = 4096;

/// Makes a call and logs it. Braces make every compiler choose the arguments from left to right.
#define CALL(function, ...) \
  s.log(#function,          \
        Invoked{[](auto&&... given) { return function(given...); }, ##__VA_ARGS__}.result)

struct Invoked {
  template <class Function, class... Arguments>
  Invoked(Function function, Arguments&&... arguments) : result(function(arguments...)) {}
  cudaError_t result;
};

class Sequence {
 public:
  explicit Sequence(unsigned seed) : random_(seed) {
    for (int i = 0; i < 2; ++i) {
      memset(pageable_[i], 1 + i, sizeof pageable_[i]);
      blocks_.push_back({"pageable", pageable_[i]});
      cudaStreamCreateWithFlags(&streams.emplace_back(), i);
      cudaEventCreate(&events.emplace_back());
    }
    void* made = nullptr;
    keep("device", made, cudaMalloc(&made, kBytes));
    keep("device", made, cudaMalloc(&made, kBytes));
    keep("pinned", made, cudaMallocHost(&made, kBytes));
    keep("managed", made, cudaMallocManaged(&made, kBytes));
    cudaGetLastError();
  }

  unsigned below(size_t limit) { return random_() % limit; }

  size_t number(std::initializer_list<size_t> choices) {
    const size_t chosen = choices.begin()[below(choices.size())];
    chosen_ += " " + std::to_string(chosen);
    return chosen;
  }

  size_t size() { return number({4, 256, 256, 1024, kBytes, kBytes + 4, 0}); }

  /// Into a block of one of these kinds, or of any.
  char* pointer(const std::string& kinds = "", const char* avoided = nullptr) {
    for (int tries = 0; tries < 20 && below(25) != 0; ++tries) {
      const size_t index = below(blocks_.size());
      const Block& block = blocks_[index];
      if (block.start == nullptr || block.holds(avoided)) continue;
      if (!kinds.empty() && kinds.find(block.kind) == std::string::npos) continue;
      const int offset = below(5) == 0 ? 256 : 0;
      chosen_ += " " + block.kind + std::to_string(index) + (offset != 0 ? "+256" : "");
      return block.start + offset;
    }
    chosen_ += " null";
    return nullptr;
  }

  char* pointer_apart_from(const char* other) { return pointer("", other); }

  cudaStream_t stream() {
    const size_t index = below(streams.size() * 3 + 2);
    const bool is_own = index < streams.size() * 3;
    const bool is_legacy = index == streams.size() * 3;
    chosen_ += is_own      ? " stream" + std::to_string(index / 3)
               : is_legacy ? " legacy"
                           : " per-thread";
    return is_own ? streams[index / 3] : is_legacy ? nullptr : cudaStreamPerThread;
  }

  cudaEvent_t event() {
    const size_t index = below(events.size());
    chosen_ += " event" + std::to_string(index);
    return events[index];
  }

  /// Waits after each call, so that no two race. That cannot be done during a capture.
  cudaError_t log(const std::string& name, cudaError_t result) {
    const bool may_be_busy = is_capturing();
    // Any question about work that is under way has two right answers.
    answers.push_back(std::to_string(has_captured_ && result == cudaErrorNotReady ? 0 : result));
    calls.push_back(name + ":" + chosen_);
    chosen_.clear();
    has_captured_ |= may_be_busy;
    if (!may_be_busy) cudaDeviceSynchronize();
    return result;
  }

  void note(size_t value) { answers.back() += ":" + std::to_string(value); }

  bool is_capturing() {
    auto status = cudaStreamCaptureStatusNone;
    cudaStreamIsCapturing(cudaStreamPerThread, &status);
    for (size_t i = 0; i < streams.size() && status == cudaStreamCaptureStatusNone; ++i)
      cudaStreamIsCapturing(streams[i], &status);
    return status != cudaStreamCaptureStatusNone;
  }

  void keep(const std::string& kind, void* const& made, cudaError_t result) {
    if (result != cudaSuccess || made == nullptr) return;
    blocks_.push_back({kind, static_cast<char*>(made)});
    if (is_capturing()) return;
    cudaMemset(made, static_cast<int>(blocks_.size()), kBytes);
    cudaDeviceSynchronize();
  }

  void forget(const char* pointer, cudaError_t result) {
    if (result != cudaSuccess) return;
    has_freed |= has_captured_;
    for (Block& block : blocks_) {
      if (block.kind != "pageable" && block.holds(pointer)) block.start = nullptr;
    }
  }

  /// Logs a digest of all memory, and gives everything back.
  void finish(const int (&symbol)[16]) {
    streams.push_back(cudaStreamPerThread);
    for (int round = 0; round < 2; ++round) {
      for (cudaStream_t stream : streams) {
        cudaGraph_t graph = nullptr;
        if (cudaStreamEndCapture(stream, &graph) == cudaSuccess) cudaGraphDestroy(graph);
      }
    }
    streams.pop_back();
    log("cudaDeviceSynchronize", cudaDeviceSynchronize());
    unsigned char bytes[kBytes] = {};
    cudaMemcpyFromSymbol(bytes, symbol, sizeof symbol);
    log_contents("symbol", bytes);
    for (const Block& block : blocks_) {
      if (block.start == nullptr) continue;
      if (block.kind == "pageable") {
        cudaHostUnregister(block.start);
        cudaHostUnregister(block.start + 256);
      }
      cudaMemcpy(bytes, block.start, kBytes, cudaMemcpyDefault);
      log_contents(block.kind, bytes);
      if (block.kind == "pinned") cudaFreeHost(block.start);
      if (block.kind != "pinned" && block.kind != "pageable") cudaFree(block.start);
    }
    for (cudaStream_t stream : streams) cudaStreamDestroy(stream);
    for (cudaEvent_t event : events) cudaEventDestroy(event);
  }

  std::vector<cudaStream_t> streams;
  std::vector<cudaEvent_t> events;
  std::vector<std::string> calls;
  std::vector<std::string> answers;
  bool has_freed = false;  ///< Since a capture began, whose graph may then not be launched.

 private:
  struct Block {
    std::string kind;
    char* start;  ///< Null once it is freed.
    bool holds(const char* pointer) const { return pointer >= start && pointer < start + kBytes; }
  };

  void log_contents(const std::string& what, const unsigned char (&bytes)[kBytes]) {
    if (has_captured_) return;
    unsigned digest = 0;
    for (const unsigned char byte : bytes) digest = (digest * 31 + byte) % 9973;
    calls.push_back("the contents of " + what);
    answers.push_back(std::to_string(digest));
  }

  // With room for the longest copy, since the runtime cannot know where these end.
  alignas(4096) static inline char pageable_[2][3 * kBytes];
  std::mt19937 random_;
  std::vector<Block> blocks_;
  std::string chosen_;
  bool has_captured_ = false;
};
