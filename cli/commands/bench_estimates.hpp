#pragma once

#include "model/course.hpp"

namespace cli {

/// `./course bench` with no GPU: estimates the ladders that `names` choose, at their full size.
/// `answers` is empty for the solutions, and `out` for no file.
int estimate_ladders(const Course& course, const Strings& names, const fs::path& answers,
                     const std::string& out);

}  // namespace cli
