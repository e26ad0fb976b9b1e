#include "runtime/estimates.hpp"

#include <algorithm>
#include <numeric>

#include "cost/kernel_cost.hpp"
#include "runtime/launch.hpp"

namespace wbw::runtime {
namespace {

constexpr std::uint64_t kStepsOfASample = 20'000'000;
constexpr std::uint64_t kMostBlocks = 256;
// The integers that a launch writes may steer later work, so its other blocks run too, if they are
// quick. This is the most steps for that, over all launches of a kernel in one shape.
constexpr std::uint64_t kStepsToFinish = 100'000'000;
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

void finish(Device::Sampled& sampled, core::Execution& execution) {
  execution.observers.clear();
  if (sampled.steps_beyond_samples < kStepsToFinish)
    sampled.steps_beyond_samples += core::execute(execution).steps;
}

void sample(const Session& s, core::Execution& execution, Device::Sampled& sampled) {
  const auto model = model_for(s, execution);
  sampled.estimate.reset();
  sampled.runs_whole = false;
  if (!model) return;
  const std::uint64_t budget = kStepsOfASample / sampled.launches;
  execution.observers = {&model->observer()};
  const std::uint64_t count =
      core::volume(execution.shape.grid) / core::volume(execution.shape.cluster);
  const bool is_in_order = may_wait(*execution.shape.kernel);
  const std::uint64_t step = is_in_order ? 1 : spreading_step(count);
  std::uint64_t next = is_in_order ? 0 : step % count;
  std::uint64_t done = 0;
  std::uint64_t steps = 0;
  const auto choose = [&](std::uint64_t goal) {
    execution.sample.clear();
    for (; done < goal; ++done, next = (next + step) % count) execution.sample.push_back(next);
  };
  // The first block shows how many more there is time for.
  for (std::uint64_t goal = 1; done < goal;
       goal = std::min({count, kMostBlocks, budget * done / steps})) {
    choose(goal);
    const core::Outcome outcome = core::execute(execution);
    if (outcome.fatal_fault) return;
    steps += outcome.steps;
  }
  sampled.estimate = model->result();
  sampled.runs_whole =
      model->observer().writes_integers() && count <= kStepsToFinish * done / steps;
  if (!sampled.runs_whole || done == count) return;
  choose(count);
  finish(sampled, execution);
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
  Device& device = s.devices[shape.device];
  Device::Sampled& sampled = device.samples[{shape.kernel, shape.grid, shape.block}];
  if (++sampled.launches <= kLaunchesSampled) {
    sample(s, execution, sampled);
  } else if (sampled.runs_whole) {
    finish(sampled, execution);
  }
  Launch launch{shape.kernel->name, shape.grid, shape.block, shape.dynamic_shared_bytes,
                shape.device,       {},         {}};
  launch.registers = shape.kernel->cost->registers();
  launch.local_bytes = shape.kernel->cost->local_bytes();
  launch.occupancy = occupancy(device, shape);
  launch.estimate = sampled.estimate;
  s.records.add(std::move(launch));
  ++s.records.host_counters["launches"];
}

}  // namespace wbw::runtime
