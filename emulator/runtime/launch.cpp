#include "runtime/launch.hpp"

#include <algorithm>

#include "cost/kernel_cost.hpp"
#include "runtime/estimates.hpp"
#include "runtime/host/causes.hpp"
#include "runtime/launch_watch.hpp"
#include "runtime/memory.hpp"
#include "runtime/trace.hpp"

namespace wbw::runtime {
namespace {

using core::Fault;

cudaError_t error_for(Fault::Kind fault) {
  switch (fault) {
    case Fault::Kind::MisalignedTile:
    case Fault::Kind::MisalignedBox:
    case Fault::Kind::Misaligned: return cudaErrorMisalignedAddress;
    case Fault::Kind::Assertion: return cudaErrorAssert;
    case Fault::Kind::ReadOnly:
    case Fault::Kind::NotCooperative:
    case Fault::Kind::InvalidRank:
    case Fault::Kind::Trap: return cudaErrorLaunchFailure;
    case Fault::Kind::InvalidCall: return cudaErrorInvalidPc;
    case Fault::Kind::PartOfWarp:
    case Fault::Kind::UnevenTile:
    case Fault::Kind::BulkSize:
    case Fault::Kind::InvalidTensorMap:
    case Fault::Kind::Unsupported: return cudaErrorIllegalInstruction;
    case Fault::Kind::StepLimit:
    case Fault::Kind::BarrierNeverOpens:
    case Fault::Kind::PhaseNeverEnds:
    case Fault::Kind::Deadlock:
    case Fault::Kind::WaitsForUnstarted:
    case Fault::Kind::WaitsForSlow:
    case Fault::Kind::LaunchTooLong: return cudaErrorLaunchTimeout;
    default: return cudaErrorIllegalAddress;
  }
}

/// Records what memory that both sides can reach holds: the host's part before a launch, and the
/// threads' part after it. Pinned memory is mostly for copies, so it counts only as an argument.
void deliver_shared_memory(Session& s, const core::Execution& execution, Delivery::Kind kind) {
  if (s.records.prints) return;
  std::set<const core::Region*> named;
  for (std::size_t at = 0; at + sizeof(void*) <= execution.arguments.size(); at += sizeof(void*)) {
    std::uint64_t pointer = 0;
    std::memcpy(&pointer, &execution.arguments[at], sizeof pointer);
    named.insert(s.memory.at(pointer));
  }
  for (const auto& [id, region] : s.memory.live()) {
    if (!region->is(core::Region::Kind::Managed) &&
        (!region->host_may_access() || named.count(region) == 0)) {
      continue;
    }
    std::string made;
    for (std::uint64_t at = 0; at < region->bytes; at += os::page_size()) {
      // Reading an untouched page would make it count as written.
      if (region->shadow != nullptr && region->shadow[at] == 0) continue;
      made += s.writers.select(region->address + at, region->data + at,
                               std::min<std::uint64_t>(os::page_size(), region->bytes - at),
                               kind == Delivery::Kind::Fetched);
    }
    s.records.deliveries.push_back({kind, region->address, region->bytes, std::move(made)});
  }
}

/// Leaves a launch, so that its checks give back their memory before anything more is done.
struct LackOfMemory {
  Finding finding;
};

void attach_cost(core::Kernel& kernel) {
  for (Module& module : modules().all) {
    if (kernel.cost) return;
    if (module.syntax() == kernel.module)
      kernel.cost = std::make_shared<cost::KernelCost>(*kernel.module, module.optimised(),
                                                       kernel.source->name);
  }
}

cudaError_t check_launch(Session& s, const core::LaunchShape& shape, const HostPlace& place) {
  const Device& device = s.devices[shape.device];
  Refusal refusal{cudaErrorInvalidValue, objection_to_launch(device, shape)};
  if (refusal.explanation.empty())
    refusal = {cudaErrorLaunchOutOfResources, objection_to_registers(device, shape)};
  if (refusal.explanation.empty()) refusal = refusal_of_features(device, shape);
  if (refusal.explanation.empty()) return cudaSuccess;
  if (shape.grid == Extent{0, 1, 1} && shape.block == shape.grid) {
    refusal.explanation = {
        "It has neither blocks nor threads.",
        "Was it called through a pointer or a template's parameter, without <<<...>>>?"};
  }
  refusal.explanation.front() += " The kernel does not run.";
  s.report(
      checks::error("invalid-launch", "the device refuses this launch of " + shape.kernel->name,
                    refusal.explanation),
      place);
  return refusal.error;
}

/// Only a copy passes on bytes that have no value, such as the padding of a struct.
void prepare_for_gaps(Session& s, const core::Kernel& kernel) {
  using core::Code;
  const auto& live = s.memory.live();
  const auto is_shelved = [](const auto& entry) { return entry.second->shelved_shadow != nullptr; };
  const auto may_store_gaps = [](const core::Op& op) {
    return (op.code == Code::Store && op.use == core::Use::Copy) || op.code == Code::Copy ||
           op.code == Code::BulkCopy || op.code == Code::Call;
  };
  if (std::none_of(live.begin(), live.end(), is_shelved) ||
      std::none_of(kernel.routine->ops.begin(), kernel.routine->ops.end(), may_store_gaps)) {
    return;
  }
  for (const auto& [id, region] : live) core::restore_shadow(*region);
}

/// Runs the kernel with every check listening. Returns the launches that its threads have made.
std::vector<core::ChildLaunch> run(Session& s, core::Execution execution, const HostPlace& place,
                                   checks::Footprint& footprint) {
  Device& device = s.devices[execution.shape.device];
  // After a fault the device runs nothing more, though the host may not know yet.
  if (device.fault != cudaSuccess) return {};
  if (s.records.samples) {
    run_sample(s, execution);
    return {};
  }
  execution.limits.output_bytes -=
      std::min<std::uint64_t>(device.output.size(), execution.limits.output_bytes);
  const checks::LaunchContext context{
      *execution.program,
      execution.shape,
      place,
      [&s](std::uint64_t address) { return variable_named_by(s, address); },
      [&s](std::uint64_t address) { return holds_device_pointer(s, address); },
      &execution};
  LaunchChecks all{context, footprint, s.writers};
  execution.observers = all.observers(s.records);
  const auto model = model_for(s, execution);
  if (model) execution.observers.push_back(&model->observer());
  if (!s.records.prints) s.writers.begin_launch(context);

  const std::uint64_t threads =
      core::volume(execution.shape.grid) * core::volume(execution.shape.block);
  for (const auto& [id, region] : s.memory.live()) core::expect_use(*region, threads * sizeof(int));
  s.memory.assume_touched_pages_are_written();
  prepare_for_gaps(s, *execution.shape.kernel);
  deliver_shared_memory(s, execution, Delivery::Kind::Sent);
  if (!s.records.prints) {
    s.records.deliveries.push_back({Delivery::Kind::Arguments,
                                    0,
                                    0,
                                    {execution.arguments.begin(), execution.arguments.end()}});
  }
  std::optional<LaunchTrace> trace;
  if (is_tracing()) trace.emplace(s, execution, context);
  LaunchWatch watch(s, execution.shape);
  execution.pulse = [&watch](std::uint64_t blocks) { watch.pulse(blocks); };
  core::Outcome outcome;
  try {
    // Several cores would not tell the trace or the model what they touch.
    if (trace || model || !run_on_several_cores(s, execution, all)) {
      watch.restart();
      outcome = core::execute(execution);
    }
  } catch (const std::bad_alloc&) {
    device.fault = cudaErrorMemoryAllocation;
    throw LackOfMemory{watch.explain_lack_of_memory()};
  }
  watch.end();

  deliver_shared_memory(s, execution, Delivery::Kind::Fetched);
  ++s.records.host_counters["launches"];
  if (s.records.keeps_launches()) {
    Launch counted = all.counters.result();
    counted.occupancy = occupancy(device, execution.shape);
    counted.work = all.work.result();
    if (!s.records.prints) counted.printed = outcome.output;
    if (model && !outcome.fatal_fault) counted.estimate = model->result();
    all.races.add_repeated_store(counted.work);
    s.records.add(std::move(counted));
  }
  if (outcome.fatal_fault) device.fault = error_for(*outcome.fatal_fault);
  if (device.output.empty()) device.output_origin = place;
  device.output += outcome.output;
  if (!outcome.output.empty()) device.is_output_due = false;
  checks::Verdict verdict = all.verdict(outcome.fatal_fault.has_value());
  if (trace) {
    trace->finish(all.counters.result(), verdict,
                  !outcome.fatal_fault && all.races.has_found_nothing());
    trace.reset();
  }
  for (Finding& finding : verdict.findings) s.records.add(std::move(finding));
  return std::move(outcome.children);
}

// A child starts once its parent has finished, as a GPU may have it. Tail launches come last.
void run_with_children(Session& s, core::Execution execution, const HostPlace& place,
                       checks::Footprint& footprint, unsigned depth) {
  constexpr unsigned kDeepestNesting = 1024;
  std::vector<core::ChildLaunch> children = run(s, execution, place, footprint);
  std::stable_partition(children.begin(), children.end(),
                        [](const auto& child) { return !child.is_tail; });
  for (core::ChildLaunch& child : children) {
    Device& device = s.devices[execution.shape.device];
    attach_cost(*child.kernel);
    execution.shape = {child.kernel, child.grid, child.block, child.shared_bytes,
                       execution.shape.device};
    execution.arguments = std::move(child.arguments);
    execution.stack_use = [cost = child.kernel->cost](const core::Op& call) {
      return cost->stack_use(call);
    };
    std::vector<std::string> objection = objection_to_launch(device, execution.shape);
    if (depth == kDeepestNesting) {
      objection = {text("It is nested in ", depth, " other launches."),
                   "Does the recursion reach its base case?"};
      device.fault = cudaErrorLaunchFailure;
    }
    if (objection.empty()) {
      run_with_children(s, execution, place, footprint, depth + 1);
      continue;
    }
    Finding finding = checks::error(
        "invalid-launch", "the device refuses this launch of " + child.kernel->name, objection);
    finding.where = execution.program->location(child.line);
    s.records.add(std::move(finding));
  }
}

const std::set<core::Code>& note_launch(Device& device, const core::Kernel& kernel) {
  const auto [entry, is_new] = device.launched.try_emplace(&kernel);
  if (is_new) {
    for (const core::Op& op : kernel.routine->ops) entry->second.insert(op.code);
  }
  return entry->second;
}

/// A launch's arguments may themselves make launches, so configurations nest. They have no
/// destructor, because a program may launch from its own static destructors.
thread_local std::array<LaunchRequest, 16> configurations;
thread_local std::size_t configuration_count = 0;

/// Between popping a configuration and launching: where its <<<...>>> is.
thread_local std::optional<HostPlace> place_of_chevrons;

}  // namespace

std::vector<core::Observer*> LaunchChecks::observers(const Records& records) {
  std::vector<core::Observer*> listening{&faults, &races, &footprint};
  if (records.keeps_launches() || is_tracing()) listening.push_back(&counters);
  if (!records.prints) listening.insert(listening.end(), {&writers, &work});
  if (pitch.is_needed()) listening.push_back(&pitch);
  return listening;
}

// A guess at a cause comes before the errors that it would explain.
checks::Verdict LaunchChecks::verdict(bool was_cut_short) {
  constexpr unsigned kLaunchesRehearsed = 4;
  checks::Verdict verdict;
  const bool has_wrap = faults.find_causes();
  if (context.shape.kernel->launches++ < kLaunchesRehearsed) {
    if (!has_wrap) checks::find_unseen_wrap(context, verdict);
    checks::find_shared_alias(context, !races.has_found_nothing(), verdict);
  }
  if (!faults.has_read_padding()) pitch.add_findings(verdict);
  faults.add_findings(verdict);
  // A kernel that was cut short may not have reached what would have excused a race.
  if (!was_cut_short) races.add_findings(verdict);
  return verdict;
}

const core::Kernel* find_kernel(Session& s, const void* stub) {
  const auto found = modules().kernels.find(stub);
  if (found == modules().kernels.end()) return nullptr;
  const DeviceSymbol& symbol = found->second;
  if (const ptx::Module* module = symbol.module->syntax()) {
    core::Kernel* kernel = loaded_program(s).kernel(*module, symbol.name);
    if (kernel != nullptr) attach_cost(*kernel);
    return kernel;
  }
  s.report("unsupported", "the emulator cannot read this program's device code",
           {checks::capitalised(symbol.module->problem()) + ".",
            "Check any inline PTX. If it is correct, the program needs a GPU."});
  return nullptr;
}

cudaError_t refuse_kernel(Session& s, const void* stub) {
  // find_kernel has reported a module that cannot be read.
  if (modules().kernels.count(stub) != 0) return cudaErrorInvalidDeviceFunction;
  s.report_handle("a kernel", "It needs the name of a __global__ function.");
  return stub == nullptr ? cudaErrorInvalidDeviceFunction : cudaErrorInvalidResourceHandle;
}

Task task_of_launch(const core::Kernel& kernel, const LaunchRequest& request, void** arguments) {
  const auto call = std::make_shared<KernelCall>();
  for (const ptx::Variable& parameter : kernel.source->parameters) {
    const auto* value = static_cast<const char*>(arguments[call->arguments.size()]);
    call->addresses.push_back(call->arguments.emplace_back(value, value + parameter.bytes).data());
  }
  call->parameters = {const_cast<void*>(request.stub),
                      request.grid,
                      request.block,
                      static_cast<unsigned>(request.shared_bytes),
                      call->addresses.data(),
                      nullptr};
  const auto again = [&kernel, kept = request, call](Session& s, cudaStream_t stream) mutable {
    kept.stream = stream;
    return launch(s, kernel, kept, call->addresses.data());
  };
  return {cudaGraphNodeTypeKernel, again, call};
}

cudaError_t launch(Session& s, const core::Kernel& kernel, const LaunchRequest& request,
                   void** arguments) {
  s.records.launch_under_way = request.place;
  check_grid(request.grid, request.block, request.place);
  const std::optional<StreamId> stream = find_stream(s, request.stream);
  if (!stream) return cudaErrorInvalidResourceHandle;
  if (const Stream& given = s.queue.streams[*stream]; given.device != s.thread().device) {
    return refuse_other_device(
        s, kernel.name + " is launched in a stream of another device",
        text("The stream was created on device ", given.device,
             checks::at(checks::line_of(given.created)), ", but the current device is ",
             s.thread().device, ", so the kernel does not run."),
        given.created, request.place);
  }
  if (arguments == nullptr && !kernel.source->parameters.empty()) return cudaErrorInvalidValue;
  Device& device = s.device();
  core::Execution execution;
  execution.shape = {&kernel,
                     {request.grid.x, request.grid.y, request.grid.z},
                     {request.block.x, request.block.y, request.block.z},
                     request.shared_bytes,
                     s.thread().device};
  execution.shape.cluster =
      request.cluster.value_or(kernel.source->cluster.value_or(Extent{1, 1, 1}));
  execution.shape.is_cooperative = request.is_cooperative;
  if (const cudaError_t refusal = refusal_of_stream(s, *stream)) return refusal;
  if (const cudaError_t error = check_launch(s, execution.shape, request.place))
    return fail_capture(s, *stream, error);
  if (const auto result =
          capture(s, *stream, [&] { return task_of_launch(kernel, request, arguments); }))
    return *result;
  execution.arguments.resize(kernel.argument_offsets.back());
  for (std::size_t i = 0; i < kernel.source->parameters.size(); ++i) {
    std::memcpy(execution.arguments.data() + kernel.argument_offsets[i], arguments[i],
                kernel.source->parameters[i].bytes);
  }
  execution.program = &loaded_program(s);
  execution.memory = &s.memory;
  execution.textures = &device.textures;
  execution.limits = device.limits;
  execution.limits.stack_bytes = device.stack_bytes;
  if (const auto& cost = kernel.cost)
    execution.stack_use = [cost](const core::Op& call) { return cost->stack_use(call); };
  if (s.settings.max_steps != 0)
    execution.limits.steps = std::min(s.settings.max_steps, std::uint64_t{1} << 56);
  execution.seed = s.settings.seed;
  execution.turns = s.settings.turns;
  execution.multiprocessors = device.properties.multiProcessorCount;
  execution.reachable_devices = device.peers | std::uint64_t{1} << s.thread().device;
  const auto work = [&s, execution, place = request.place](checks::Footprint& footprint) {
    try {
      run_with_children(s, execution, place, footprint, 0);
    } catch (LackOfMemory& lack) {
      lack.finding.where = checks::line_of(place);
      s.records.add(std::move(lack.finding));
    }
  };
  Command command{{"the launch of " + kernel.name, request.place}, work, host_shares_memory(s)};
  // A kernel that sleeps or watches the clock is meant to take long.
  const std::set<core::Code>& codes = note_launch(device, kernel);
  command.is_slow = s.queue.streams.size() > s.devices.size() &&
                    codes.count(core::Code::Sleep) + codes.count(core::Code::Clock) != 0;
  s.submit(*stream, std::move(command));
  note_timed_work(s, *stream, &kernel.name);
  return cudaSuccess;
}

}  // namespace wbw::runtime

using namespace wbw::runtime;

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes,
                                     cudaStream_t stream) {
  configurations[configuration_count++ % configurations.size()] = {grid, block, shared_bytes,
                                                                   stream, HostPlace::here()};
  return 0;
}

cudaError_t __cudaPopCallConfiguration(dim3* grid, dim3* block, size_t* shared_bytes,
                                       cudaStream_t* stream) {
  // A kernel called through a plain function pointer has no configuration, and so an empty grid.
  LaunchRequest request{0, 0, 0, nullptr, {}};
  if (configuration_count != 0) {
    request = configurations[--configuration_count % configurations.size()];
    place_of_chevrons = request.place;
  }
  *grid = request.grid;
  *block = request.block;
  *shared_bytes = request.shared_bytes;
  *stream = request.stream;
  return cudaSuccess;
}

cudaError_t cudaLaunchKernel(const void* stub, dim3 grid, dim3 block, void** arguments,
                             size_t shared_bytes, cudaStream_t stream) {
  const bool has_chevrons = place_of_chevrons.has_value();
  const LaunchRequest request{
      grid, block, shared_bytes, stream, has_chevrons ? *place_of_chevrons : HostPlace::here(),
      stub};
  place_of_chevrons.reset();
  return api_call(__func__, [&](Session& s) {
    const wbw::core::Kernel* kernel = find_kernel(s, stub);
    const cudaError_t result =
        kernel != nullptr ? launch(s, *kernel, request, arguments) : refuse_kernel(s, stub);
    if (result != cudaSuccess && has_chevrons && !s.unchecked_launch)
      s.unchecked_launch = request.place;
    return result;
  });
}
