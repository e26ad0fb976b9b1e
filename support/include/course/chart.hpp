/// @file
/// Bar charts of the times that the benchmarks have recorded.
#pragma once

#include <algorithm>
#include <course/results.hpp>

namespace course {

/// Writes a ladder's rates as bars in SVG, with the peer's in orange.
inline void draw_ladder(std::ostream& out, const Platform& platform, const Ladder& ladder) {
  constexpr int kLeft = 215;
  constexpr int kLongest = 440;
  constexpr int kRow = 26;
  const auto text = [&](int x, int y, const char* style, const std::string& words) {
    out << "<text x='" << x << "' y='" << y << "' " << style << '>';
    for (const char c : words) out << (c == '<' ? "&lt;" : c == '&' ? "&amp;" : std::string(1, c));
    out << "</text>\n";
  };
  const auto rate_of = [&](const Timing& timing) { return ladder.work / timing.median_ms / 1e6; };
  double highest = ladder.peak;
  for (const Timing& timing : ladder.timings) highest = std::max(highest, rate_of(timing));

  const int bottom = 56 + kRow * static_cast<int>(ladder.timings.size());
  out << "<svg xmlns='http://www.w3.org/2000/svg' width='720' height='" << bottom + 26
      << "' font-family='sans-serif' font-size='13'>\n"
      << "<rect width='100%' height='100%' fill='white'/>\n";
  text(12, 22, "font-weight='bold'", ladder.problem);
  text(12, 41, "fill='#555'",
       ladder.unit + " on an " + (ladder.card.empty() ? platform.card : ladder.card) +
           ". Longer is faster.");
  if (ladder.peak > 0) {
    const int x = kLeft + static_cast<int>(kLongest * ladder.peak / highest);
    out << "<path d='M" << x << " 50V" << bottom << "' stroke='#888' stroke-dasharray='4'/>\n";
    text(x, bottom + 16, "text-anchor='middle' fill='#555'", "the card's peak");
  }
  int top = 56;
  for (const Timing& timing : ladder.timings) {
    const int length = std::max(1, static_cast<int>(kLongest * rate_of(timing) / highest));
    const bool has_room = length > 60;
    text(kLeft - 8, top + 15, "text-anchor='end'", timing.name);
    out << "<rect x='" << kLeft << "' y='" << top << "' width='" << length << "' height='20' fill='"
        << (timing.is_peer ? "#f5c26b" : "#8fc1ec") << "'/>\n";
    text(kLeft + length + (has_room ? -6 : 6), top + 15, has_room ? "text-anchor='end'" : "",
         std::to_string(static_cast<long>(rate_of(timing) + 0.5)));
    top += kRow;
  }
  out << "</svg>\n";
}

/// Draws the recorded ladder called `name` into the file that is the program's argument, or else
/// to standard output.
/// @return The status for `main`: 1 if there is no such ladder, or the file cannot be written.
inline int draw_recorded(const std::string& name, int argc, char** argv) {
  try {
    std::ifstream file(kResultsPath);
    const Recording recording = read_recording(file);
    for (const Ladder& ladder : recording.ladders) {
      if (ladder.name != name) continue;
      std::ofstream out(argc > 1 ? argv[1] : "/dev/stdout");
      draw_ladder(out, recording.platform, ladder);
      return out.flush() ? 0 : 1;
    }
    throw std::runtime_error("it has no ladder called " + name);
  } catch (const std::runtime_error& error) {
    std::fprintf(stderr, "Cannot read %s: %s.\n", kResultsPath, error.what());
    return 1;
  }
}

}  // namespace course
