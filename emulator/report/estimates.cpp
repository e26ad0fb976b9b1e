#include <algorithm>
#include <cmath>
#include <iomanip>
#include <sstream>

#include "checks/wording.hpp"
#include "report/report.hpp"

namespace wbw::report {
namespace {

constexpr std::size_t kLimitsShown = 3;

/// Three digits at most, since an estimate deserves no more.
std::string rounded(double value) {
  const double unit = value > 0 ? std::pow(10, std::floor(std::log10(value)) - 2) : 1;
  std::ostringstream out;
  out << std::fixed
      << std::setprecision(value >= 100 ? 0
                           : value >= 1 ? 1
                                        : 2)
      << std::round(value / unit) * unit;
  return out.str();
}

std::string duration(double microseconds) {
  return microseconds < 1000 ? rounded(microseconds) + " us" : rounded(microseconds / 1000) + " ms";
}

void write_roofline(std::ostream& out, const Estimate& e) {
  const double nanoseconds = 1000 * e.microseconds;
  if (e.bytes == 0 && e.operations == 0) return;
  out << "  roofline: ";
  if (e.operations == 0) {
    out << "no floating point; " << rounded(e.bytes / nanoseconds) << " GB/s of the memory's "
        << rounded(e.peak_gigabytes) << "\n";
    return;
  }
  const double slope = e.bytes == 0 ? e.peak_gflops : e.operations / e.bytes * e.peak_gigabytes;
  if (e.bytes != 0) out << rounded(e.operations / e.bytes) << " FLOP a byte; ";
  out << rounded(e.operations / nanoseconds) << " GFLOP/s, under "
      << (slope < e.peak_gflops ? "the memory's" : "the arithmetic's") << " roof of "
      << rounded(std::min(slope, e.peak_gflops)) << "\n";
}

void write_launch(std::ostream& out, const Launch& launch, std::size_t times,
                  const std::string& root) {
  out << "\n"
      << launch.kernel << "<<<" << checks::dimensions(launch.grid) << ", "
      << checks::dimensions(launch.block) << ">>>";
  if (times > 1) out << ", " << times << " times";
  if (!launch.estimate) {
    out << ": no estimate, as it did not finish or the card's file has no speeds\n";
    return;
  }
  const Estimate& e = *launch.estimate;
  out << ": about " << duration(e.microseconds) << ", limited by "
      << (e.limited_by == "launch" ? "the launch itself" : e.limited_by) << "\n";
  for (std::size_t i = 0; i < std::min(e.limits.size(), kLimitsShown); ++i)
    out << std::setw(11) << duration(e.limits[i].microseconds) << "  " << e.limits[i].name << "\n";
  write_roofline(out, e);
  for (const auto& [where, share] : e.lines) {
    const std::string text = source_line(where);
    out << std::setw(5) << std::lround(100 * share) << "%  " << shown_path(where.file, root) << ":"
        << where.line << " | " << text.substr(std::min(text.find_first_not_of(" \t"), text.size()))
        << "\n";
  }
}

bool are_alike(const Launch& a, const Launch& b) {
  if (a.kernel != b.kernel || a.grid != b.grid || a.block != b.block) return false;
  if (!a.estimate || !b.estimate) return !a.estimate && !b.estimate;
  return a.estimate->card == b.estimate->card &&
         std::abs(a.estimate->microseconds / b.estimate->microseconds - 1) < 0.05;
}

}  // namespace

std::string estimates(const std::vector<Launch>& launches, const std::string& root) {
  std::vector<std::pair<const Launch*, std::size_t>> kinds;
  for (const Launch& launch : launches) {
    const auto known = std::find_if(kinds.rbegin(), kinds.rend(),
                                    [&](auto& kind) { return are_alike(*kind.first, launch); });
    ++(known != kinds.rend() ? *known : kinds.emplace_back(&launch, 0)).second;
  }
  std::ostringstream out;
  if (launches.empty()) out << "\nNo kernel ran, so there is nothing to estimate.\n";
  std::string card;
  for (const auto& [launch, times] : kinds) {
    if (launch->estimate && launch->estimate->card != card) {
      card = launch->estimate->card;
      out << "\nEstimates for the " << card << ". They come from a model; nothing was timed.\n";
    }
    write_launch(out, *launch, times, root);
  }
  return out.str();
}

}  // namespace wbw::report
