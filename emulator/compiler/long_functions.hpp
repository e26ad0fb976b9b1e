// Keeps Clang's time in proportion to a function's length. Two of its passes take far longer than
// that, which shows only in thousands of lines. Other files are compiled as they always are.
#pragma once

#include "compiler/clang.hpp"

namespace wbw::compiler {

bool has_long_function(const std::string& ir);

/// For each call with a result, the PTX back end goes through the whole function once more. This
/// spells such calls out, as the PTX that it would have written.
std::string with_calls_spelled_out(const std::string& ir);

/// Stops the optimiser from analysing an integer as one formula of all the lines before it.
Command limits_on_formulas();

}  // namespace wbw::compiler
