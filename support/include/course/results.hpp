/// @file
/// The times that the benchmarks have recorded, and the table in which lessons show them.
#pragma once

#include <cctype>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

namespace course {

/// The version of the results file's layout, which bench/README.md describes.
constexpr int kResultsFormat = 1;

/// Where the reference solutions' results are, from the repository's root.
constexpr const char* kResultsPath = "docs/results/gpu.json";

/// What the times were measured on.
struct Platform {
  std::string card;     ///< The GPU's name.
  std::string toolkit;  ///< The version of the CUDA Toolkit.
  std::string driver;   ///< The driver's release, and the CUDA version that it supports.
};

/// How long one kernel took.
struct Timing {
  std::string name;      ///< The exercise, or what the peer is.
  bool is_peer = false;  ///< Whether this is the yardstick for the others.
  double median_ms = 0;  ///< The median of the runs.
  double spread_ms = 0;  ///< The range of the middle half of the runs.
};

/// Several kernels that solve one problem, timed in one run.
struct Ladder {
  std::string name;             ///< What lessons call it.
  std::string problem;          ///< The problem and its size, in words.
  double work = 0;              ///< The bytes, operations or pixels of one run.
  std::string unit;             ///< The name for a billion of them a second, such as `GB/s`.
  std::vector<Timing> timings;  ///< In the order of the table.
  double peak = 0;              ///< The hardware's limit in that unit; 0 if none applies.
  std::string card{};           ///< Empty, unless it was timed on another card than the rest.
  std::string driver{};         ///< Likewise, for another driver.
};

/// The contents of a results file.
struct Recording {
  Platform platform;            ///< Where it was made.
  std::vector<Ladder> ladders;  ///< What was timed.
};

/// @cond INTERNAL
namespace detail {

// The values of a JSON file as text, under paths such as "/ladders/0/name". Strings may escape only
// quotes and backslashes, as the benchmarks' strings do.
class FlatJson {
 public:
  explicit FlatJson(std::istream& in) { read_value(in, ""); }

  bool has(const std::string& path) const { return values_.count(path) != 0; }

  const std::string& text(const std::string& path) const {
    if (!has(path)) throw std::runtime_error("it has no " + path);
    return values_.at(path);
  }

  double number(const std::string& path) const {
    char* end = nullptr;
    const double value = std::strtod(text(path).c_str(), &end);
    if (text(path).empty() || *end != '\0') throw std::runtime_error(path + " is not a number");
    return value;
  }

 private:
  static bool skip(std::istream& in, char mark) {
    return (in >> std::ws).peek() == mark && in.ignore();
  }

  static void require(bool condition) {
    if (!condition) throw std::runtime_error("it is not valid JSON");
  }

  void read_value(std::istream& in, const std::string& path) {
    std::string& value = values_[path];
    if (skip(in, '{')) {
      read_members(in, path, '}');
    } else if (skip(in, '[')) {
      read_members(in, path, ']');
    } else if (in.peek() == '"') {
      in >> std::quoted(value);
    } else {
      while (std::isalnum(in.peek()) || in.peek() == '.' || in.peek() == '-' || in.peek() == '+') {
        value += static_cast<char>(in.get());
      }
      require(!value.empty());
    }
  }

  void read_members(std::istream& in, const std::string& path, char closing) {
    for (int index = 0; !skip(in, closing); ++index) {
      require(index == 0 || skip(in, ','));
      std::string key = std::to_string(index);
      if (closing == '}') require(in >> std::quoted(key) && skip(in, ':'));
      read_value(in, path + "/" + key);
    }
  }

  std::map<std::string, std::string> values_;
};

}  // namespace detail
/// @endcond

/// Reads the text of a results file.
/// @throws std::runtime_error if it is damaged, or of another format.
inline Recording read_recording(std::istream& in) {
  const detail::FlatJson json(in);
  if (json.number("/format") != kResultsFormat) {
    throw std::runtime_error("its format is " + json.text("/format") + ", which is not known");
  }
  Recording recording{{json.text("/card"), json.text("/toolkit"), json.text("/driver")}, {}};
  for (int i = 0; json.has("/ladders/" + std::to_string(i)); ++i) {
    const std::string at = "/ladders/" + std::to_string(i);
    Ladder ladder{json.text(at + "/name"),
                  json.text(at + "/problem"),
                  json.number(at + "/work"),
                  json.text(at + "/unit"),
                  {},
                  json.has(at + "/peak") ? json.number(at + "/peak") : 0,
                  json.has(at + "/card") ? json.text(at + "/card") : "",
                  json.has(at + "/driver") ? json.text(at + "/driver") : ""};
    for (int j = 0; json.has(at + "/timings/" + std::to_string(j)); ++j) {
      const std::string row = at + "/timings/" + std::to_string(j);
      ladder.timings.push_back({json.text(row + "/name"), json.text(row + "/peer") == "true",
                                json.number(row + "/median_ms"), json.number(row + "/spread_ms")});
    }
    recording.ladders.push_back(ladder);
  }
  return recording;
}

/// Prints a ladder's table: each kernel's time, its rate, and its speed as a multiple of the
/// peer's.
inline void print_ladder(const Platform& platform, const Ladder& ladder) {
  std::printf("%s\n%s, Toolkit %s, driver %s\n\n", ladder.problem.c_str(),
              (ladder.card.empty() ? platform.card : ladder.card).c_str(), platform.toolkit.c_str(),
              (ladder.driver.empty() ? platform.driver : ladder.driver).c_str());
  std::printf("%-32s %10s %7s %10s%s %13s\n", "kernel", "median ms", "spread", ladder.unit.c_str(),
              ladder.peak > 0 ? "  of peak" : "", "speed / peer");
  double peer_ms = 0;
  for (const Timing& timing : ladder.timings) {
    if (timing.is_peer) peer_ms = timing.median_ms;
  }
  for (const Timing& timing : ladder.timings) {
    const std::string name = (timing.is_peer ? "peer: " : "") + timing.name;
    const double rate = ladder.work / timing.median_ms / 1e6;
    std::printf("%-32s %10.4f %6.1f%% %10.1f", name.c_str(), timing.median_ms,
                100 * timing.spread_ms / timing.median_ms, rate);
    if (ladder.peak > 0) std::printf(" %7.0f%%", 100 * rate / ladder.peak);
    if (peer_ms > 0) std::printf(" %13.2f", peer_ms / timing.median_ms);
    std::printf("\n");
  }
}

/// Prints the recorded table of the ladder called `name`, or says that there is none. It is all
/// that a lesson's example needs: `int main() { return course::print_recorded("julia"); }`.
/// @return The status for `main`: 1 if the file is damaged, and otherwise 0.
inline int print_recorded(const std::string& name, const std::string& path = kResultsPath) {
  try {
    std::ifstream file(path);
    const Recording recording = file ? read_recording(file) : Recording{};
    for (const Ladder& ladder : recording.ladders) {
      if (ladder.name != name) continue;
      print_ladder(recording.platform, ladder);
      return 0;
    }
  } catch (const std::runtime_error& error) {
    std::fprintf(stderr, "Cannot read %s: %s.\n", path.c_str(), error.what());
    return 1;
  }
  std::printf("Nothing has been recorded for \"%s\" in %s.\n", name.c_str(), path.c_str());
  std::printf("With a GPU, ./course bench records it.\n");
  return 0;
}

}  // namespace course
