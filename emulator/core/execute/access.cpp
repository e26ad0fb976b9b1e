// Loads, stores and atomics. No byte is touched before its address has been checked.
#include <algorithm>

#include "core/addresses.hpp"
#include "core/execute/executor.hpp"
#include "core/journal.hpp"

namespace wbw::core {
namespace {

using addresses::Tag;

constexpr std::uint64_t kStepsPerAccess = 12;
constexpr std::uint64_t kStepsPerLane = 2;
constexpr unsigned kFewAddresses = 8;
constexpr std::uint64_t kNullPageBytes = 1 << 16;
constexpr std::int64_t kBeyondAnySharedMemory = 256 << 10;
constexpr std::size_t kMostAtomicStalls = 4096;

/// Calls `use` with a zero of the unsigned type that has `bytes` bytes.
template <class Use>
void with_width(unsigned bytes, Use use) {
  switch (bytes) {
    case 1: return use(std::uint8_t{});
    case 2: return use(std::uint16_t{});
    case 4: return use(std::uint32_t{});
    default: return use(std::uint64_t{});
  }
}

template <class Word>
Word read(const std::uint8_t* from) {
  Word word;
  std::memcpy(&word, from, sizeof word);
  return word;
}

template <class Word>
void write(std::uint8_t* to, Word word) {
  std::memcpy(to, &word, sizeof word);
}

template <class Word>
constexpr Word kAllDefined = static_cast<Word>(kDefined);

std::uint64_t sign_extended(std::uint64_t bits, unsigned bytes) {
  const unsigned spare = 64 - 8 * bytes;
  return static_cast<std::uint64_t>(static_cast<std::int64_t>(bits << spare) >> spare);
}

std::uint64_t without_subnormals(std::uint64_t bits) {
  return (bits & 0x7f800000) == 0 ? bits & 0x80000000 : bits;
}

/// Copying a struct is only a mistake if not one byte of it has a value.
bool is_wholly_undefined(const Region& region, std::uint64_t offset, std::uint64_t bytes) {
  if (bytes == 0 || region.kind == Region::Kind::Local) return false;
  const std::uint8_t* start = region.shadow + offset;
  return std::all_of(start, start + std::min(bytes, region.bytes - offset),
                     [](std::uint8_t byte) { return byte == 0; });
}

/// Whether a whole warp uses neighbouring elements, so that the access can be done in one piece.
bool are_in_a_row(const Register& addresses, std::uint32_t bytes) {
  if (addresses.low[kWarpSize - 1] - addresses.low[0] != (kWarpSize - 1) * bytes) return false;
  std::uint32_t differences = 0;
  std::uint32_t expected = addresses.low[0];
  for (unsigned lane = 0; lane < kWarpSize; ++lane, expected += bytes) {
    differences |= (addresses.low[lane] ^ expected) | (addresses.high[lane] ^ addresses.high[0]);
  }
  return differences == 0 && expected > addresses.low[0];
}

/// Finds the offsets of all lanes from `origin`, and returns the lanes whose offset is aligned and
/// at most `last`. It works in 32 bits, which vectorises, and leaves out what that cannot show.
Mask find_offsets(const Register& addresses, std::uint64_t origin, std::uint64_t last,
                  std::uint32_t bytes, PerLane<std::uint64_t>& offsets) {
  const auto low = static_cast<std::uint32_t>(origin);
  const auto high = static_cast<std::uint32_t>(origin >> 32);
  const auto limit = static_cast<std::uint32_t>(std::min<std::uint64_t>(last, ~low));
  PerLane<std::uint32_t> narrow;
  PerLane<std::uint32_t> misfits;
  for (unsigned lane = 0; lane < kWarpSize; ++lane) {
    const std::uint32_t offset = addresses.low[lane] - low;
    narrow[lane] = offset;
    misfits[lane] =
        (addresses.high[lane] ^ high) | (offset & (bytes - 1)) | (offset > limit ? ~0U : 0U);
  }
  std::copy(narrow.begin(), narrow.end(), offsets.begin());
  return ~true_lanes(misfits);
}

/// The commonest access of all, which moves a register's low half as it is.
bool is_of_words(const Access& event) {
  return event.op->type.bytes == 4 && event.op->count == 1 && event.op->use != Use::Copy &&
         event.region->lane_stride == 0;
}

/// For a whole warp. False if a byte has no value, and then the load must be done again.
bool load_words(const Access& event, Register& result) {
  const std::uint64_t* const offsets = event.offsets->data();
  const std::uint8_t* const data = event.region->data;
  const std::uint8_t* const shadow = event.region->shadow;
  std::uint32_t defined = ~0U;
  if (event.is_in_a_row) {
    for (std::size_t lane = 0; shadow != nullptr && lane < kWarpSize; ++lane)
      defined &= read<std::uint32_t>(shadow + offsets[0] + 4 * lane);
    std::memcpy(result.low.data(), data + offsets[0], sizeof result.low);
  } else {
    // Without a shadow, reading the data twice is cheaper than a test for each lane.
    const std::uint8_t* const tested = shadow != nullptr ? shadow : data;
    for (unsigned lane = 0; lane < kWarpSize; ++lane) {
      const std::uint64_t at = offsets[lane];
      defined &= read<std::uint32_t>(tested + at);
      result.low[lane] = read<std::uint32_t>(data + at);
    }
  }
  result.high.fill(0);
  for (unsigned lane = 0; event.op->type.is_signed() && lane < kWarpSize; ++lane)
    result.high[lane] = -(result.low[lane] >> 31);
  return shadow == nullptr || defined == ~0U;
}

void store_row(Access& event, const Register& value) {
  const std::uint64_t start = (*event.offsets)[0];
  PerLane<std::uint32_t> old;
  std::memcpy(old.data(), event.region->data + start, sizeof old);
  Mask unchanged = 0;
  for (unsigned lane = 0; lane < kWarpSize; ++lane) {
    unchanged |= -static_cast<Mask>(old[lane] == value.low[lane]) & kLaneBits[lane];
  }
  event.unchanged = unchanged;
  std::memcpy(event.region->data + start, value.low.data(), sizeof old);
  if (event.region->shadow != nullptr) std::memset(event.region->shadow + start, 0xff, sizeof old);
}

}  // namespace

const Region* Executor::region_near(const Step& step, std::uint64_t address) {
  switch (addresses::tag_of(address)) {
    case Tag::Shared:
      for (const Region& region : step.warp.block->shared) {
        if (region.id == addresses::shared_variable(address)) return &region;
      }
      if (addresses::shared_variable(address) < addresses::kMaxSharedVariables) return nullptr;
      return remote_region(step, addresses::shared_variable(address));
    case Tag::Local: {
      const std::uint32_t id = addresses::local_frame(address);
      if (id >= frames_.size() || frames_[id]->owner != &step.warp) return nullptr;
      const std::vector<Region>& objects = frames_[id]->objects;
      const std::uint32_t object = addresses::local_object(address);
      return object < objects.size() ? &objects[object] : nullptr;
    }
    case Tag::Arguments: return &arguments_;
    default:
      for (const Region* region : recent_regions_) {
        if (region != nullptr && region->contains(address, 1)) return region;
      }
      return recent_regions_[next_recent_++ % recent_regions_.size()] =
                 execution_.memory->near(address);
  }
}

// Hardware notices only an address with no memory behind it, or one that is misaligned. After the
// other mistakes it carries on, so the emulator does too, and can tell how many threads made them.
void Executor::refuse(const Step& step, unsigned lane, AccessKind kind, std::uint64_t address,
                      std::uint32_t bytes) {
  Fault refusal = fault(Fault::Kind::WildAddress, step, lane, address);
  refusal.access = kind;
  refusal.bytes = bytes;
  refusal.region = region_near(step, address);
  if (refusal.region == nullptr) {
    if (addresses::tag_of(address) == Tag::Local) {
      refusal.kind = Fault::Kind::DeadLocal;
    } else if (address >= kNullPageBytes && !execution_.memory->is_device_address(address) &&
               addresses::tag_of(address) == Tag::Global && os::is_mapped(address)) {
      refusal.kind = Fault::Kind::HostAddress;
    }
    stop(refusal);
  }
  const Region& region = *refusal.region;
  if (region.is_freed || (address % bytes == 0 && !region.contains(address, bytes))) {
    refusal.kind = region.is_freed ? Fault::Kind::FreedRegion : Fault::Kind::OutsideRegion;
    const auto offset = static_cast<std::int64_t>(address - region.address);
    if (region.kind == Region::Kind::Shared && offset >= kBeyondAnySharedMemory) stop(refusal);
    return announce(refusal);
  }
  refusal.kind = address % bytes != 0                                ? Fault::Kind::Misaligned
                 : kind != AccessKind::Read && region.is_read_only() ? Fault::Kind::ReadOnly
                                                                     : Fault::Kind::OtherDevice;
  stop(refusal);
}

void Executor::announce_undefined(const Step& step, const Access& event, unsigned lane) {
  const std::uint64_t address = event.region->address + (*event.offsets)[lane];
  Fault mistake = fault(Fault::Kind::Undefined, step, lane, address);
  mistake.access = event.kind;
  mistake.region = event.region;
  mistake.bytes = event.bytes;
  event.kind == AccessKind::Atomic ? announce(mistake) : doubt(step, mistake, lane, step.op.count);
}

bool Executor::allows(const Region* region, AccessKind kind, std::uint64_t address,
                      std::uint32_t bytes) const {
  return region != nullptr && !region->is_freed && region->contains(address, bytes) &&
         address % bytes == 0 && (kind == AccessKind::Read || !region->is_read_only()) &&
         region->is_within_reach(execution_.shape.device, execution_.reachable_devices);
}

/// Calls `perform(access)` for each region that valid lanes address. Returns the lanes refused.
template <class Perform>
Mask Executor::access(const Step& step, const Register& base, AccessKind kind, Perform perform) {
  const std::uint64_t offset = step.op.offset;
  const std::uint32_t bytes = step.op.type.bytes * step.op.count;
  PerLane<std::uint64_t> offsets;
  Access event{step.site(), kind, &step.op, nullptr, 0, &offsets, bytes};
  const unsigned lane_count = count_lanes(step.lanes);
  steps_ += kStepsPerAccess + kStepsPerLane * lane_count;
  Mask refused = 0;
  for (Mask remaining = step.lanes; remaining != 0;) {
    const unsigned leader = first_lane(remaining);
    const std::uint64_t address = base.get<std::uint64_t>(leader) + offset;
    const Region* region = region_near(step, address);
    if (!allows(region, kind, address, bytes)) {
      refuse(step, leader, kind, address, bytes);
      refused |= lane_bit(leader);
      remaining &= ~lane_bit(leader);
      continue;
    }
    const std::uint64_t last = region->bytes - bytes;
    const std::uint64_t start = region->address;
    event.lanes = event.unchanged = 0;
    event.is_in_a_row = remaining == kAllLanes && are_in_a_row(base, bytes) &&
                        region->contains(address, std::uint64_t{kWarpSize} * bytes);
    if (event.is_in_a_row) {
      event.lanes = kAllLanes;
      std::uint64_t next = address - start;
      for (unsigned lane = 0; lane < kWarpSize; ++lane, next += bytes) offsets[lane] = next;
    } else if (lane_count > kFewAddresses && (start & (bytes - 1)) == 0) {
      event.lanes = remaining & find_offsets(base, start - offset, last, bytes, offsets);
    }
    for (const unsigned lane : EachLane(remaining & ~event.lanes)) {
      const std::uint64_t at = base.get<std::uint64_t>(lane) + offset;
      offsets[lane] = at - start;
      if (at - start <= last && (at & (bytes - 1)) == 0) event.lanes |= lane_bit(lane);
    }
    remaining &= ~event.lanes;
    event.region = region;
    if (kind != AccessKind::Read && execution_.share.journal != nullptr && region->is_global()) {
      execution_.share.journal->before_write(event, last_journalled_page_);
    }
    if (kind == AccessKind::Read || execution_.rehearsal == nullptr || !region->is_global()) {
      perform(event);
    } else {
      refused |= event.lanes;
    }
    if (kind != AccessKind::Read && event.unchanged != event.lanes &&
        region->kind != Region::Kind::Local) {
      steps_at_last_write_ = steps_;
    }
    for (Observer* observer : execution_.observers)
      is_packed_ ? observer->on_packed_access(event, packed_blocks_) : observer->on_access(event);
    event.starts_request = false;
  }
  return refused;
}

void Executor::visit(const Step& step, const Register& base, Mask lanes, AccessKind kind,
                     const std::function<void(const Access&)>& perform) {
  access({step.warp, step.frame, step.op, lanes}, base, kind, perform);
}

void Executor::load(const Step& step) {
  const Op& op = step.op;
  bool is_global = false;
  const Mask refused = access(step, step.operand(0), AccessKind::Read, [&](const Access& event) {
    is_global = event.region->is_global();
    if (event.lanes == kAllLanes && is_of_words(event) && load_words(event, step.result())) return;
    const Region& region = *event.region;
    const PerLane<std::uint64_t>& offsets = *event.offsets;
    Mask undefined = 0;
    with_width(op.type.bytes, [&](auto zero) {
      using Word = decltype(zero);
      const bool is_signed = op.type.is_signed();
      const std::uint64_t stride = region.lane_stride;
      for (unsigned i = 0; i < op.count; ++i) {
        const std::uint8_t* data = region.data + i * sizeof(Word);
        const std::uint8_t* shadow = region.shadow;
        Register& result = step.result(i);
        Register* result_shadow = op.use == Use::Copy ? &step.result(op.count + i) : nullptr;
        for (const unsigned lane : EachLane(event.lanes)) {
          const std::uint64_t at = offsets[lane] + lane * stride;
          const std::uint64_t bits = read<Word>(data + at);
          result.set(lane, is_signed ? sign_extended(bits, sizeof(Word)) : bits);
          const Word defined =
              shadow == nullptr ? kAllDefined<Word> : read<Word>(shadow + at + i * sizeof(Word));
          if (result_shadow != nullptr) result_shadow->set(lane, defined);
          if (defined != kAllDefined<Word>) undefined |= lane_bit(lane);
        }
      }
    });
    for (const unsigned lane : EachLane(undefined)) {
      if (is_early_read(step, lane, region, offsets[lane], event.bytes)) {
        for (std::size_t i = op.count; i < op.results.size(); ++i)
          step.result(i).set(lane, kDefined);
      } else if (op.use == Use::Value ||
                 (op.use == Use::Copy &&
                  is_wholly_undefined(region, offsets[lane], op.whole_copy_bytes))) {
        announce_undefined(step, event, lane);
      }
    }
  });
  for (const unsigned lane : EachLane(refused)) {
    for (unsigned i = 0; i < op.results.size(); ++i)
      step.result(i).set(lane, i < op.count ? 0 : kDefined);
  }
  if (op.is_volatile || op.is_relaxed) count_poll(step, is_global);
}

void Executor::store(const Step& step) {
  const Op& op = step.op;
  access(step, step.operand(0), AccessKind::Write, [&](Access& event) {
    if (event.is_in_a_row && is_of_words(event)) return store_row(event, step.operand(1));
    const Region& region = *event.region;
    const PerLane<std::uint64_t>& offsets = *event.offsets;
    Mask changed = 0;
    with_width(op.type.bytes, [&](auto zero) {
      using Word = decltype(zero);
      const std::uint64_t stride = region.lane_stride;
      std::uint8_t* const data = region.data;
      std::uint8_t* const shadow = region.shadow;
      for (unsigned i = 0; i < op.count; ++i) {
        const Register& value = step.operand(1 + i);
        // The host may overwrite a gap in managed memory unseen.
        const bool copies_gaps = op.use == Use::Copy && !region.host_may_access();
        const Register* value_shadow = copies_gaps ? &step.operand(1 + op.count + i) : nullptr;
        for (const unsigned lane : EachLane(event.lanes)) {
          const std::uint64_t at = offsets[lane] + lane * stride + i * sizeof(Word);
          const Word word = value.get<Word>(lane);
          changed |= static_cast<Mask>(read<Word>(data + at) != word) << lane;
          write(data + at, word);
          if (shadow == nullptr) continue;
          write(shadow + at,
                value_shadow != nullptr ? value_shadow->get<Word>(lane) : kAllDefined<Word>);
        }
      }
    });
    event.unchanged = event.lanes & ~changed;
  });
}

void Executor::update_atomically(const Step& step) {
  const Op& op = step.op;
  const Operation& update = *op.operation;
  const Register& operand = step.operand(1);
  const Register& last_operand = step.operand(op.operands.size() - 1);
  Register& result = step.result();
  const bool overwrites = update.algebra == Algebra::Exchange;
  const bool adds_floats = update.algebra == Algebra::Sum && op.type.name == "f32";
  bool is_polling = false;
  bool is_global = false;
  const Mask refused = access(step, step.operand(0), AccessKind::Atomic, [&](Access& event) {
    const Region& region = *event.region;
    is_global = region.is_global();
    with_width(op.type.bytes, [&](auto zero) {
      using Word = decltype(zero);
      for (const unsigned lane : EachLane(event.lanes)) {
        const std::uint64_t at = (*event.offsets)[lane] + lane * region.lane_stride;
        if (region.shadow != nullptr && read<Word>(region.shadow + at) != kAllDefined<Word>) {
          if (!overwrites) announce_undefined(step, event, lane);
          write(region.shadow + at, kAllDefined<Word>);
        }
        const Word old = read<Word>(region.data + at);
        const Word value = operand.get<Word>(lane);
        // The adders of global memory take a subnormal float for zero. Those of shared memory do
        // not.
        const auto adjusted = [&](std::uint64_t bits) {
          return static_cast<Word>(adds_floats && is_global ? without_subnormals(bits) : bits);
        };
        const Word updated =
            adjusted(update(adjusted(old), adjusted(value), last_operand.get<Word>(lane)));
        write(region.data + at, updated);
        result.set(lane, old);
        if (updated != old) continue;
        event.unchanged |= lane_bit(lane);
        is_polling = is_polling || value == 0 || overwrites || update.algebra == Algebra::Flag;
        if (!adds_floats || value == 0) continue;
        if (atomic_stalls_.size() > kMostAtomicStalls) atomic_stalls_.clear();
        // Each block has shared memory of its own at the same address.
        const std::uint64_t block = is_global ? 0 : event.site.block.linear << 32;
        lose_term(step, lane, atomic_stalls_[(region.address + at) ^ block],
                  result.get<float>(lane), bit_cast<float>(static_cast<std::uint32_t>(value)));
      }
    });
  });
  for (const unsigned lane : EachLane(refused)) result.set(lane, 0);
  steps_ += kStepsPerLane * count_lanes(step.lanes);
  if (is_polling) count_poll(step, is_global);
}

void Executor::fence(const Step& step) {
  ++step.warp.polls;
  steps_ += kWarpSize;
  for (Observer* observer : execution_.observers) {
    observer->on_fence(step.site(), step.lanes, step.op.detail != 0);
  }
}

// memcpy and memset of any length, as a loop of checked accesses.
void Executor::copy(const Step& step) {
  const Op& op = step.op;
  const Register& sizes = step.operand(2);
  Op loading = make_op(Code::Load, op.line, op.results, {op.operands[1]});
  loading.is_in_cccl = op.is_in_cccl;
  loading.use = op.code == Code::Copy ? Use::Copy : Use::Value;
  unsigned& bytes = loading.type.bytes = op.code == Code::Copy ? std::min(op.detail, 8U) : 1;
  for (const unsigned lane : EachLane(step.lanes)) {
    while (sizes.get<std::uint64_t>(lane) % bytes != 0) bytes /= 2;
  }
  Op storing = loading;
  storing.operands = {op.operands[0]};
  for (const RegisterId scratch : op.results)
    storing.operands.push_back(Value::of_register(scratch));
  if (op.code == Code::Fill) storing.operands.push_back(op.operands[1]);
  for (Mask lanes = step.lanes;; storing.offset = loading.offset += bytes) {
    for (const unsigned lane : EachLane(lanes)) {
      if (sizes.get<std::uint64_t>(lane) <= loading.offset) lanes &= ~lane_bit(lane);
    }
    if (lanes == 0) return;
    if (steps_ > next_check_) check_steps(step, ~0U);
    for (const Op* part : {&loading, &storing}) {
      if (part == &loading && op.code != Code::Copy) continue;
      const Step access{step.warp, step.frame, *part, lanes};
      for (const unsigned lane : EachLane(step.warp.block->doubts != 0 ? lanes : 0))
        move_doubts(access, lane);
      part == &loading ? load(access) : store(access);
    }
  }
}

void Executor::fill(const Step& step) {
  copy(step);
  steps_ += kStepsPerService * count_lanes(step.lanes);
}

}  // namespace wbw::core
