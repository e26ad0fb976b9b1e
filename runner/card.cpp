#include "runner/card.hpp"

#include "runner/example.hpp"

namespace wbw::runner {

Outcome build_for_card(const Kit& kit, Program program, const fs::path& declaring,
                       AfterFailure after) {
  const Strings needs = fs::exists(declaring) ? declared(declaring, "needs") : Strings{};
  if (!kit.is_for_gpu() || needs.empty()) return build(kit, program, after);

  const std::string needed = replace_all(needs[0], "sm_", "");
  const int capability = std::atoi(needed.c_str());
  // Later cards lack the instructions of an architecture that ends in "a".
  const bool is_exact = ends_with(needed, "a");
  const int card = kit.architecture();
  if (card == 0) {
    program.architecture = needed;
  } else if (card < capability || (is_exact && card != capability)) {
    const std::string why =
        concat("This needs a GPU of compute capability ", capability / 10, '.', capability % 10,
               is_exact ? "" : " or later", ", and this machine's has ", card / 10, '.', card % 10,
               ". So it runs on the emulator alone.");
    return {Status::Skipped, why, "", {kOtherCard}};
  }
  return build(kit, program, after);
}

}  // namespace wbw::runner
