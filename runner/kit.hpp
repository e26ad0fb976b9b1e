// What CMake has prepared for building any answer; docs/build.md lists the kit's files.
#pragma once

#include <string>

#include "common/files.hpp"
#include "common/process.hpp"
#include "common/record.hpp"
#include "common/text.hpp"

namespace wbw::runner {

/// A command of the compiler or linker, with placeholders for its files.
struct Recipe {
  fs::path folder;  ///< Where it runs; empty for anywhere.
  Strings arguments;
};

class Kit {
 public:
  Kit(fs::path root, fs::path folder);

  const fs::path& root() const { return root_; }
  bool is_for_gpu() const { return is_for_gpu_; }
  /// That of the card, such as 90. It is 0 in a kit that only compiles for a GPU.
  int architecture() const { return std::atoi(lines_of("architecture").at(0).c_str()); }
  /// How students' code is confined; empty if it is not.
  const Record& sandbox() const { return sandbox_; }

  Recipe recipe(const std::string& name) const;
  /// The object file with an exercise's tests.
  std::string tests_of(const std::string& exercise) const;

  /// A recipe's command for real files. `source` is empty for linking, and `objects` for compiling.
  Process command(const Recipe& recipe, const std::string& source, const std::string& output,
                  const Strings& objects = {}) const;

 private:
  Strings lines_of(const std::string& name) const;

  fs::path root_;
  fs::path folder_;
  bool is_for_gpu_;
  Record sandbox_;
};

/// Runs one of CMake's commands for an empty answer, and keeps it in `file` as a recipe.
int record_recipe(const fs::path& file, const Strings& command);

}  // namespace wbw::runner
