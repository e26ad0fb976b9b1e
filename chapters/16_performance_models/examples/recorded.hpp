// The times that ./course bench has recorded, for programs that run from the repository's root.
#pragma once

#include <course/results.hpp>

inline course::Ladder recorded_ladder(const std::string& name) {
  std::ifstream file(course::kResultsPath);
  for (const course::Ladder& ladder : course::read_recording(file).ladders) {
    if (ladder.name == name) return ladder;
  }
  throw std::runtime_error("no ladder is called " + name);
}

inline double recorded_ms(const course::Ladder& ladder, const std::string& start_of_name) {
  for (const course::Timing& timing : ladder.timings) {
    if (timing.name.rfind(start_of_name, 0) == 0) return timing.median_ms;
  }
  throw std::runtime_error(ladder.name + " has no " + start_of_name);
}
