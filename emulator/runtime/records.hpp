// What has been found and counted so far, and who gets to hear of it.
#pragma once

#include <set>
#include <tuple>

#include "os/program.hpp"
#include "os/spool.hpp"
#include "wbw/emulator.hpp"

namespace wbw::runtime {

using os::HostPlace;

Counters no_host_counts();

struct Records {
  /// False once a test has taken charge through wbw::start(). That changes what is recorded and
  /// who hears of it, and must never change how the program executes.
  bool prints = true;
  bool prints_profile = false;
  bool estimates = false;
  bool prints_estimates = false;
  bool samples = false;  ///< Only a few blocks of each launch run, so the results are wrong.
  std::string report_file;
  std::string root;

  std::vector<Finding> findings;
  bool has_error = false;
  std::vector<Launch> launches;  ///< For a test or a profile.
  os::Spool reported_launches;   ///< Their part of the report's text.
  Counters launch_totals;
  std::vector<Call> calls;
  std::vector<Delivery> deliveries;
  Call call_under_way;                        ///< Gathers the handles that the call looks up.
  std::optional<HostPlace> launch_under_way;  ///< Where its <<<...>>> is.
  Counters host_counters = no_host_counts();
  /// Kind, file and line of the findings so far, to fold their repeats.
  std::set<std::tuple<std::string, std::string, int, Severity>> seen;

  /// A trace marks the byte at `address`, for a finding that no one launch accounts for.
  void add(Finding finding, std::uint64_t address = 0);
  void add(Launch launch);
  bool keeps_launches() const {
    return !prints || prints_profile || estimates || !report_file.empty();
  }
  void write_report() const;
  /// Tells the runner that the program has ended, with the sum of each counter.
  void write_totals() const;
};

}  // namespace wbw::runtime
