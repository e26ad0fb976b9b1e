// The one place that knows how to compile and link for the emulator.
#pragma once

#include "compiler/clang.hpp"
#include "wbw/emulator.hpp"

namespace wbw::compiler {

struct Options {
  Strings sources;
  std::string output;
  std::string dependency_file;
  std::string diagnostics_file;              ///< Gets the records of common/diagnostic.hpp.
  std::string machine = Settings().machine;  ///< Its file says what to compile for.
  bool links = true;
  /// For any program, which may come from an old book; not for the course's own files.
  bool accepts_removed = false;
  bool may_download = false;   ///< CCCL, if a program includes it and it is not installed.
  bool has_fast_host = false;  ///< Host code is optimised, and not checked.
  Strings include_folders;
  Strings compile_options;
  Strings link_inputs;
};

/// Saves later compiles from reading our headers again. If Clang refuses, they merely take longer.
void precompile_headers();

/// Prints Clang's diagnostics, and returns whether the output was made.
/// @throws Error
bool build(const Options& options);

}  // namespace wbw::compiler
