// What the host has asked the devices to do, and what each command must wait for.
#pragma once

#include <deque>

#include "checks/timeline.hpp"

namespace wbw::runtime {

using checks::Clock;
using checks::StreamId;

/// A launch, copy, fill, event or host function.
struct Command {
  checks::Work work;
  /// Does the work and notes the memory that it used. It owns its arguments: the call may be over.
  std::function<void(checks::Footprint&)> run;
  /// Whether the host could notice its effect without making another call.
  bool is_visible_to_host = false;
  bool takes_time = true;  ///< If not, it is finished as soon as its dependencies are.
  bool is_slow = false;    ///< Commands that do not depend on it go first.
  /// If there is one, it takes the place of `run`, and the command stays until it has returned.
  std::function<void(int fault)> host_function{};
};

struct Stream {
  int device = 0;
  bool waits_for_default_stream = true;
  int priority = 0;
  bool is_destroyed = false;
  bool was_reported_busy = false;
  Clock clock{};  ///< What its next command depends on.
  /// Commands share a time until something refers to it, which keeps the timeline short.
  bool is_marked = true;
  os::HostPlace created{};
};

class Queue {
 public:
  int graphs_being_launched = 0;

  /// Adds a command to a stream, and gives it its dependencies.
  void push(StreamId id, Command command);
  /// Takes the oldest command, whatever it is.
  Command pop();
  /// Takes the oldest command that is not held up by a host function, nor if possible by a slow
  /// command. That is never a host function itself.
  std::optional<Command> take_ready();
  std::size_t size() const { return commands_.size(); }

  bool has_host_function() const { return host_functions_ != 0; }
  /// The oldest that `point` covers, or null.
  const Command* first_host_function(const Clock& point) const;
  /// Removes a stream's oldest, if it has any.
  void remove_host_function(StreamId id);

  /// The point that a stream's commands so far reach.
  Clock mark(StreamId id);
  Clock mark_all();
  /// As mark(), after a step that takes no time and that other streams must yet wait for.
  Clock mark_anew(StreamId id);
  /// Makes a stream's later commands depend on all that `point` covers.
  void add_dependency(StreamId id, const Clock& point);
  /// Adds the dependencies that CUDA implies between a default stream and the others.
  void order_with_default_stream(StreamId id);

  /// A device's default stream has the device's number.
  std::map<StreamId, Stream> streams;
  Clock host;  ///< What the host has waited for.

 private:
  Command take(const std::deque<Command>::iterator& place);

  std::deque<Command> commands_;
  std::size_t host_functions_ = 0;
};

}  // namespace wbw::runtime
