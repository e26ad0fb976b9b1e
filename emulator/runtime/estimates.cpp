#include "runtime/estimates.hpp"

#include <algorithm>
#include <numeric>

#include "cost/kernel_cost.hpp"
#include "runtime/launch.hpp"

namespace wbw::runtime {
namespace {

constexpr std::uint64_t kStepsOfASample = 20'000'000;
constexpr std::uint64_t kMostBlocks = 256;
// Further launches of a kernel in one shape are taken to be like the last of these.
constexpr unsigned kLaunchesSampled = 16;

/// Such a block may wait for those before it.
bool may_wait(const core::Kernel& kernel) {
  return std::any_of(
      kernel.routine->ops.begin(), kernel.routine->ops.end(),
      [](const core::Op& op) { return op.is_volatile || op.is_relaxed || op.result_is_relied_on; });
}

/// A step that visits every block once. The golden ratio spreads the first few most evenly.
std::uint64_t spreading_step(std::uint64_t count) {
  auto step = static_cast<std::uint64_t>(0.6180339887 * static_cast<double>(count));
  while (std::gcd(step, count) != 1) ++step;
  return step;
}

std::optional<Estimate> sample(const Session& s, core::Execution& execution, std::uint64_t budget) {
  const auto model = model_for(s, execution);
  if (!model) return std::nullopt;
  execution.observers = {&model->observer()};
  const std::uint64_t count =
      core::volume(execution.shape.grid) / core::volume(execution.shape.cluster);
  const bool is_in_order = may_wait(*execution.shape.kernel);
  const std::uint64_t step = is_in_order ? 1 : spreading_step(count);
  std::uint64_t next = is_in_order ? 0 : step % count;
  std::uint64_t done = 0;
  std::uint64_t steps = 0;
  // The first block shows how many more there is time for.
  for (std::uint64_t goal = 1; done < goal;
       goal = std::min({count, kMostBlocks, budget * done / steps})) {
    execution.sample.clear();
    for (; done < goal; ++done, next = (next + step) % count) execution.sample.push_back(next);
    const core::Outcome outcome = core::execute(execution);
    if (outcome.fatal_fault) return std::nullopt;
    steps += outcome.steps;
  }
  return model->result();
}

}  // namespace

std::unique_ptr<estimate::Model> model_for(const Session& s, const core::Execution& execution) {
  const Device& device = s.devices[execution.shape.device];
  if (!s.records.estimates || device.properties.speeds.overlap == 0) return nullptr;
  return std::make_unique<estimate::Model>(device.properties, execution,
                                           resident_blocks(device, execution.shape));
}

void run_sample(Session& s, core::Execution execution) {
  const core::LaunchShape shape = execution.shape;
  auto& [times, estimate] =
      s.devices[shape.device].samples[{shape.kernel, shape.grid, shape.block}];
  if (++times <= kLaunchesSampled) estimate = sample(s, execution, kStepsOfASample / times);
  Launch launch{shape.kernel->name, shape.grid, shape.block, shape.dynamic_shared_bytes,
                shape.device,       {},         {}};
  launch.registers = shape.kernel->cost->registers();
  launch.local_bytes = shape.kernel->cost->local_bytes();
  launch.occupancy = occupancy(s.devices[shape.device], shape);
  launch.estimate = estimate;
  s.records.launches.push_back(std::move(launch));
  ++s.records.host_counters["launches"];
}

}  // namespace wbw::runtime
