// The state of one running kernel. The files beside this one each implement a part of it.
#pragma once

#include <memory>
#include <unordered_map>

#include "core/async/flight.hpp"
#include "core/execute.hpp"

namespace wbw::core {

class Executor;
struct Block;
struct Warp;
struct FramePool;

/// A bit for each source of garbage that a value was made from. See doubts.cpp.
using Doubts = std::uint32_t;

/// A frame's doubts. They take no room until there are some.
struct FrameDoubts {
  std::vector<PerLane<Doubts>> registers;
  std::vector<Doubts> memory;
  /// Those of the branch that each lane is inside, and the position at which that ends.
  PerLane<Doubts> of_branch{};
  PerLane<std::uint32_t> branch_end{};
};

/// Terms in a row that were added to a float and left it as it was.
struct Stall {
  float total = 0;
  double lost = 0;
  unsigned terms = 0;
};

/// Now and then, a turn of a warp's loop is run carefully to see if a sum has stalled.
struct SumWatch {
  std::uint64_t turns = 0;
  std::uint64_t next_look = 256;
  unsigned turns_watched = 0;  ///< 0 between looks.
  const Op* op = nullptr;      ///< The addition under suspicion. The rest is about that.
  unsigned lane = 0;
  std::uint64_t address = 0;
  Stall stall{};
};

/// One call of a routine by some lanes of a warp.
struct Frame {
  std::uint32_t id = 0;
  const Routine* routine = nullptr;
  FramePool* pool = nullptr;
  std::vector<Register> registers;
  std::vector<std::uint8_t> memory;  ///< All lanes' local objects, then their shadows.
  std::vector<Region> objects;

  const Warp* owner = nullptr;  ///< Null while the frame is spare.
  Frame* caller = nullptr;
  std::uint32_t call_position = 0;
  std::uint32_t depth = 0;
  LineId call_line = kCallersLine;
  Mask lanes = 0;  ///< Those that have not returned.
  StackUse stack;  ///< Of all the calls that led to it.
  std::unique_ptr<FrameDoubts> doubts;
};

struct FramePool {
  std::vector<Frame*> spare;
  std::vector<Tally> tallies;
};

/// The lanes that are executing an op.
struct Step {
  Warp& warp;
  Frame& frame;
  const Op& op;
  Mask lanes;

  Register& operand(std::size_t i) const { return frame.registers[op.operands[i].index]; }
  Register& result(std::size_t i = 0) const { return frame.registers[op.results[i]]; }
  void set_result(std::uint64_t bits) const {
    for (const unsigned lane : EachLane(lanes)) result().set(lane, bits);
  }
  std::uint32_t position() const {
    return static_cast<std::uint32_t>(&op - &frame.routine->ops[0]);
  }
  Site site() const;
};

/// Whose threads can end a wait. That decides when its condition is tested.
enum class Scope {
  Warp,   ///< Whenever lanes of the warp begin such a wait, or exit.
  Block,  ///< When no thread of the block can run.
  Grid,   ///< When the block has given way to the others, and has its turn again.
};

/// What lanes can wait for. Its functions get the Step at which they began to wait.
struct Condition {
  Scope scope;
  /// Resumes the lanes for which it holds, in this group or others. False if there are none.
  bool (Executor::*test)(const Step& step);
  /// When it can never hold: reports the mistake and resumes some. Without this, the kernel stops.
  void (Executor::*give_up)(const Step& step) = nullptr;
};

/// Lanes of a warp that are at the same instruction.
struct Group {
  Frame* frame = nullptr;
  std::uint32_t position = 0;  ///< Where they go on.
  Mask lanes = 0;
  const Condition* condition = nullptr;  ///< Null if they are ready to.
  const Op* op = nullptr;                ///< What made them wait.

  Step step(Warp& warp) const { return {warp, *frame, *op, lanes}; }
};

/// The x, y and z of each lane.
using Indices = std::array<PerLane<std::uint32_t>, 3>;

struct Warp {
  Block* block = nullptr;
  std::uint32_t index = 0;
  Mask lanes = 0;  ///< Those that have not exited.
  /// Reads that look like waiting for another thread, since this warp last gave way.
  unsigned polls = 0;
  std::vector<Group> groups;
  Indices thread_index{};
  SumWatch sums;
  std::vector<Flight> flights;                      ///< Those that it waits for by groups.
  std::array<PerLane<std::uint64_t>, 3> commits{};  ///< By Channel.
  std::optional<std::uint64_t> closed_barrier;  ///< The mbarrier that it last polled, if in vain.
  std::uint64_t cluster_phase = 0;              ///< The one that it waits for, as is the next.
  std::uint64_t grid_phase = 0;

  Mask lanes_waiting_at(const Op& op) const;
  /// Ends the wait of these lanes.
  void resume(Mask which);
};

/// Blocks that meet at a barrier: a cluster, or a cooperative grid.
struct Party {
  std::vector<Block*> blocks;  ///< Of a cluster, by rank.
  std::uint64_t threads = 0;   ///< Those that have not exited.
  std::size_t blocks_left = 0;
  std::uint64_t arrivals = 0;
  std::uint64_t phase = 0;
};

struct Block {
  static constexpr unsigned kNamedBarriers = 16;
  static constexpr unsigned kBarriers = kNamedBarriers + 8;  ///< With one for each warpgroup.

  const Execution* execution = nullptr;
  BlockId id;
  Indices index{};            ///< It differs between lanes only if blocks are packed.
  std::uint32_t threads = 0;  ///< Those that have not exited.
  std::uint32_t threads_at_barrier = 0;
  std::vector<Warp> warps;
  std::vector<std::uint8_t> shared_memory;  ///< The data, then its shadow.
  std::vector<Region> shared;               ///< In the order of Kernel::shared.
  Doubts doubts = 0;                        ///< Those that any of its values may have.
  std::vector<Doubts> shared_doubts;
  std::vector<Flight> flights;  ///< Those that report to its mbarriers.
  std::array<std::uint32_t, kBarriers> arrivals{};
  bool has_opened_barrier = false;  ///< Warps that have had their turn may run again.
  bool has_polled = false;
  std::shared_ptr<Party> cluster;
  std::map<std::uint64_t, Region> remote;  ///< The other blocks' variables, by their windows.
  std::optional<Fault> last_visit;         ///< By another block, to its shared memory.
  std::uint64_t phase_of_last_visit = 0;
};

inline Site Step::site() const {
  return {warp.block->id, warp.index, op.line_when_called_from(frame.call_line)};
}

bool can_pack_blocks(const LaunchShape& shape);

class Executor {
 public:
  explicit Executor(const Execution& execution);
  Outcome run();

  Fault fault(Fault::Kind kind, const Step& step, unsigned lane, std::uint64_t address = 0,
              std::int64_t number = 0) const;
  Fault fault(Fault::Kind kind, const Step& step, unsigned lane, std::string text) const;
  void announce(const Fault& fault);
  [[noreturn]] void stop(const Fault& fault);

 private:
  /// Thrown to end the kernel.
  struct Stop {
    Fault::Kind cause;
  };

  static constexpr unsigned kStepsToChangeGroups = 8;
  static constexpr std::uint64_t kStepsPerService = 256;  ///< For each lane.

#define WBW_DECLARE(name, function, traits) void function(const Step& step);
  WBW_CODES(WBW_DECLARE)
#undef WBW_DECLARE

  // scheduler.cpp
  void run_blocks();
  Block& make_block();
  Block& start_block(std::uint64_t linear);
  bool run_block(Block& block);
  void run_warp(Warp& warp);
  void pulse();
  void check_steps(const Step& jump, std::uint32_t target);

  // waiting.cpp
  void wait(const Step& step, const Condition& condition, std::uint32_t next_position);
  bool test_conditions(Warp& warp, Scope scope);
  bool unblock(Block& block);
  void break_deadlock(Block& block);
  void count_poll(const Step& step, bool is_global);
  void hold_up(const Step& step);
  bool go_on_if_last(const Step& step);
  void explain_wait(Fault& deadlock) const;

  // packing.cpp
  void add_to_pack(Block& block, unsigned lane, std::uint64_t linear);

  // interpreter.cpp
  void interpret(Warp& warp, const Group& group, std::uint32_t rendezvous);
  void regroup(const Step& jump, Mask taken, bool yields);
  void execute_op(const Step& step);
  bool poll_again(const Step& step);
  bool needs_care(const Warp& warp) const;
  void inspect(const Step& step);

  // doubts.cpp
  void doubt(const Step& step, const Fault& source, unsigned lane, std::size_t results = 1);
  void rely_on(const Step& step, Doubts doubts);
  static PerLane<Doubts>& doubts_of(Frame& frame, RegisterId id);
  Doubts* doubts_at(const Step& step, unsigned lane, std::uint64_t address, std::uint64_t bytes);
  Doubts doubts_within(const Step& step, unsigned lane, std::uint64_t address, std::uint64_t bytes);
  void pass_on_doubts(const Step& step);
  void move_doubts(const Step& step, unsigned lane);
  void branch_on_doubts(const Step& step);
  Doubts doubt_of(const Fault& source);
  void hold_back_results(const Step& step, std::size_t operands_used);
  void release_results(Warp& warp);

  // stalls.cpp
  void start_or_end_look(Warp& warp);
  void watch_sums(const Step& step);
  bool lose_term(const Step& step, unsigned lane, Stall& stall, float total, float term);

  // frames.cpp
  Frame& acquire_frame(const Routine& routine, Warp& warp, Mask lanes);
  Frame& make_frame(const Routine& routine, FramePool& pool);
  StackUse stack_after(const Step& call, unsigned lane);

  // access.cpp
  const Region* region_near(const Step& step, std::uint64_t address);
  void refuse(const Step& step, unsigned lane, AccessKind kind, std::uint64_t address,
              std::uint32_t bytes);
  void announce_undefined(const Step& step, const Access& event, unsigned lane);
  bool allows(const Region* region, AccessKind kind, std::uint64_t address,
              std::uint32_t bytes) const;
  template <class Perform>
  Mask access(const Step& step, const Register& base, AccessKind kind, Perform perform);
  void visit(const Step& step, const Register& base, Mask lanes, AccessKind kind,
             const std::function<void(const Access&)>& perform);

  // tensor/
  bool go_on_if_whole(const Step& step);
  void refuse_part_of_warp(const Step& step);
  void load_for_matrix(const Step& step);
  std::vector<double> fetch_matrix(const Step& step, const Fragment& fragment, std::uint64_t bits,
                                   unsigned top, Flight& flight);

  // async/flights.cpp and bulk_copies.cpp
  Flight take_off(const Step& step, unsigned lane, Channel channel);
  void announce_piece(const Site& site, unsigned lane, const Op& op, const Piece& piece);
  Piece piece_at(const Step& step, unsigned lane, AccessKind kind, std::uint64_t address,
                 std::uint32_t bytes);
  void fill_piece(const Step& step, unsigned lane, Piece& piece);
  Piece read_piece(const Step& step, unsigned lane, std::uint64_t address, std::uint32_t bytes);
  bool is_early_read(const Step& step, unsigned lane, const Region& region, std::uint64_t offset,
                     std::uint32_t bytes);
  void land(const Flight& flight);
  bool land_if(Warp& warp, const std::function<bool(const Flight&)>& is_due);
  void send_to_barrier(const Step& step, Flight flight, std::uint64_t address);
  void copy_in_bulk(const Step& step, unsigned lane);

  // async/meetings.cpp
  bool keep_waiting(const Step& step);
  void refuse_part_of_block(const Step& step);
  Party& party_of(const Step& step);
  void open_if_complete(Party& party);
  bool go_on_if_open(const Step& step);
  void refuse_party(const Step& step);

  // async/clusters.cpp
  void start_cluster(std::uint64_t number, std::vector<Block*>& resident);
  void retire(Block& block);
  std::uint64_t address_in_rank(const Step& step, unsigned lane, std::uint64_t address,
                                std::uint32_t rank);
  const Region* remote_region(const Step& step, std::uint64_t window);

  // barriers.cpp
  bool open_barrier_if_full(const Step& step);
  void check_barrier(Block& block);

  // warp_operations.cpp
  bool meet_if_all_have_arrived(const Step& step);
  void meet_without_the_missing(const Step& step);
  void meet(Warp& warp, Mask lanes);
  friend struct Meeting;

  // services.cpp
  std::uint64_t peek(const Step& step, unsigned lane, std::uint64_t address, std::uint32_t bytes);
  std::string peek_string(const Step& step, unsigned lane, std::uint64_t address);

  const Execution& execution_;
  const LaunchShape& shape_;
  std::uint32_t threads_per_block_;
  std::uint32_t warps_per_block_;
  /// Whether each lane is a block of its own. Then the next member says which.
  bool is_packed_;
  PerLane<BlockId> packed_blocks_{};
  Region arguments_;
  std::vector<std::unique_ptr<Block>> blocks_;
  std::vector<Block*> spare_blocks_;
  std::vector<std::unique_ptr<Frame>> frames_;
  std::unordered_map<const Routine*, FramePool> pools_;
  FramePool* kernel_pool_;
  std::uint64_t frame_bytes_ = 0;
  std::array<const Region*, 4> recent_regions_{};
  unsigned next_recent_ = 0;

  Outcome outcome_;
  std::uint64_t steps_ = 0;
  std::uint64_t last_journalled_page_ = 0;
  std::uint64_t patience_;  ///< The steps that may pass without any block finishing.
  /// Beyond this, the interpreter looks for the loop to blame.
  std::uint64_t step_deadline_;
  std::uint64_t next_check_ = 0;  ///< That, or the next pulse if it is sooner.
  std::uint64_t blocks_since_pulse_ = 0;
  std::uint64_t steps_at_last_write_ = 0;
  std::uint64_t steps_at_last_yield_ = 0;
  std::optional<Fault> endless_loop_;
  std::pair<std::uint32_t, std::uint32_t> endless_loop_rank_;
  std::optional<std::uint64_t> closed_barrier_;  ///< That the loop polls.
  bool is_careful_ = false;              ///< Whether each op goes through inspect() before it runs.
  std::vector<Fault> sources_of_doubt_;  ///< In the order of their bits.
  Doubts relied_on_ = 0;
  std::unordered_map<std::uint64_t, Stall> atomic_stalls_;  ///< By address.
  bool barriers_have_mismatched_ = false;
  std::uint64_t flights_ = 0;             ///< That have ever started.
  std::map<LineId, LineId> early_reads_;  ///< For each, the copy that it ran ahead of.
  Doubts held_back_ = 0;                  ///< The bits that stand for the results of a wgmma.
  Party grid_{{}, execution_.blocks() * threads_per_block_};
  std::uint64_t blocks_left_ = execution_.blocks();  ///< Those that have not finished.
  std::optional<LineId> slow_poll_;                  ///< See Turns::FirstPollIsSlow.
  bool must_hold_up_ = false;                        ///< The op that has just run was that poll.
};

}  // namespace wbw::core
