// Some tasks and examples need a newer card than others, and say so: "// needs: sm_80".
#pragma once

#include "runner/program.hpp"

namespace wbw::runner {

/// Builds a program whose needs are declared in `declaring`. Skipped, if the kit's card is too old.
Outcome build_for_card(const Kit& kit, Program program, const fs::path& declaring,
                       AfterFailure after = AfterFailure::Retry);

}  // namespace wbw::runner
