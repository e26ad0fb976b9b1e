// What `run` and `demo` share.
#pragma once

#include "check/build.hpp"

namespace cli {

/// Has the runner build a program, and shows the compiler's messages.
Status build_aloud(const Build& build, const Strings& request);

/// Runs a program on our own input and output, explains a crash, and returns its status.
int run_aloud(const Process& process);

}  // namespace cli
