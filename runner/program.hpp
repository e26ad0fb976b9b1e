// Builds a program in a folder of its own, unless it is up to date there.
#pragma once

#include "common/outcome.hpp"
#include "runner/kit.hpp"

namespace wbw::runner {

/// They would do an exercise for the student. Each with a pattern for its headers.
constexpr std::pair<const char*, const char*> kLibrariesOfKernels[] = {
    {"Thrust", "/thrust/version.h"}, {"CUB", "/cub/config.cuh"}, {"cuBLAS", "/cublas_v2.h"}};

struct Program {
  fs::path folder;
  Strings sources{};
  Strings compile_flags{};
  /// Empty to choose one for each source, by its extension.
  std::string compile_recipe{};
  /// Empty to stop at the object files, of which the first is object().
  std::string link_recipe = "link_program";
  /// The object file of an exercise's tests, if the sources are an answer to be linked with them.
  std::string tests{};
  fs::path task_headers{};  ///< The folder of that exercise's header.
  Strings link_flags{};
  std::string architecture{};  ///< For nvcc, such as 80, in place of the recipe's.
  Strings barred_libraries{};  ///< Those of kLibrariesOfKernels that the sources may not include.

  fs::path object(std::size_t source = 0) const { return folder / concat(source, ".o"); }
  fs::path file() const { return link_recipe.empty() ? object() : folder / "program"; }
};

/// A failed build lists no headers, so it cannot tell that one was mended. Only tests, which come
/// straight after a build, should accept its outcome.
enum class AfterFailure { Retry, Accept };

/// Passed, or CompileError. The caller holds a FolderLock on the program's folder.
/// @throws Error if the machine or the course is at fault.
Outcome build(const Kit& kit, const Program& program, AfterFailure after = AfterFailure::Retry);

}  // namespace wbw::runner
