// Usage: compare_with_ptxas WBW-CC NVCC [-IFOLDER...] FILE.cu...
// Holds the emulator's registers and local memory for every kernel against ptxas's report.
#include <algorithm>
#include <atomic>
#include <cmath>
#include <future>
#include <iostream>
#include <regex>

#include "common/files.hpp"
#include "common/process.hpp"
#include "common/text.hpp"
#include "core/program.hpp"
#include "cost/kernel_cost.hpp"
#include "cost/mark.hpp"
#include "ptx/parser.hpp"

namespace wbw {
namespace {

constexpr double kMostMedianError = 0.25;

struct Usage {
  unsigned long registers = 0;
  unsigned long local_bytes = 0;
};
using Kernels = std::map<std::string, Usage>;

std::string output_of(Strings command, const Strings& more = {}) {
  command.insert(command.end(), more.begin(), more.end());
  const Finished finished = run_captured({command});
  if (finished.status != 0) throw Error(join(command, " ") + " failed:\n" + finished.output);
  return finished.output;
}

Kernels by_ptxas(const std::string& nvcc, const Strings& input) {
  const std::regex entry("Compiling entry function '(\\S+)'");
  const std::regex frame("(\\d+) bytes stack frame");
  const std::regex used("Used (\\d+) registers");
  Kernels kernels;
  Usage* kernel = nullptr;
  for (const std::string& line : split_lines(output_of(
           {nvcc, "-std=c++17", "-gencode=arch=compute_90a,code=sm_90a", "--expt-relaxed-constexpr",
            "--extended-lambda", "-cubin", "-Xptxas=-v", "-o", "/dev/null"},
           input))) {
    std::smatch match;
    if (std::regex_search(line, match, entry)) kernel = &kernels[core::source_name(match[1])];
    if (kernel == nullptr) continue;
    // The frames of the functions that a kernel calls follow its own. They include spills.
    if (std::regex_search(line, match, frame)) kernel->local_bytes += std::stoul(match[1]);
    if (std::regex_search(line, match, used)) kernel->registers = std::stoul(match[1]);
  }
  return kernels;
}

Kernels by_emulator(const std::string& compiler, const Strings& input) {
  const TemporaryFolder folder(fs::temp_directory_path());
  const std::string object = folder.path() / "object.o";
  const std::string embedded = folder.path() / "embedded.ptx";
  output_of({compiler, "-c", "-o", object}, input);
  output_of({"objcopy", "-O", "binary", "--only-section=.nv_fatbin", object, embedded});
  const std::string text = replace_all(read_bytes(embedded), {"\0", 1}, "");
  const std::size_t mark = text.find(cost::kOptimisedMark);
  if (mark == std::string::npos) return {};
  const ptx::Module written = ptx::parse(text.substr(0, mark));
  const ptx::Module optimised = ptx::parse(text.substr(mark));
  Kernels kernels;
  for (const ptx::Function& function : written.functions) {
    if (!function.is_kernel) continue;
    const cost::KernelCost cost(written, optimised, function.name);
    kernels[core::source_name(function.name)] = {cost.registers(), cost.local_bytes()};
  }
  return kernels;
}

bool compare(const Strings& arguments) {
  Strings options;
  Strings files;
  for (auto word = arguments.begin() + 2; word != arguments.end(); ++word)
    (starts_with(*word, "-") ? options : files).push_back(*word);
  std::vector<std::pair<Kernels, Kernels>> found(files.size());
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t i = next++; i < files.size(); i = next++) {
      Strings input = options;
      input.push_back(files[i]);
      found[i] = {by_emulator(arguments[0], input), by_ptxas(arguments[1], input)};
    }
  };
  auto helper = std::async(std::launch::async, work);
  work();
  helper.get();

  std::vector<double> errors;
  int unlike = 0;
  std::cout << "registers\tptxas\tlocal bytes\tptxas\tkernel\n";
  for (std::size_t i = 0; i < files.size(); ++i) {
    const auto& [ours, theirs] = found[i];
    for (const auto& [name, real] : theirs) {
      if (ours.count(name) == 0) throw Error(concat(files[i], ": no estimate for ", name));
      const Usage& estimate = ours.at(name);
      const bool is_alike = (estimate.local_bytes == 0) == (real.local_bytes == 0);
      unlike += is_alike ? 0 : 1;
      errors.push_back(std::abs(
          static_cast<double>(estimate.registers) / static_cast<double>(real.registers) - 1));
      std::cout << estimate.registers << '\t' << real.registers << '\t' << estimate.local_bytes
                << '\t' << real.local_bytes << '\t' << files[i] << ": " << name
                << (is_alike ? "\n" : "  <- local memory differs\n");
    }
  }
  if (errors.empty()) throw Error("there is no kernel to compare");
  std::sort(errors.begin(), errors.end());
  const auto percent = [&](std::size_t at) { return std::lround(100 * errors[at]); };
  std::cout << errors.size() << " kernels. Local memory differs in " << unlike
            << ". Registers are off by " << percent(errors.size() / 2) << "% at the median, "
            << percent(errors.size() * 9 / 10) << "% at the 90th percentile and "
            << percent(errors.size() - 1) << "% at most.\n";
  return unlike == 0 && errors[errors.size() / 2] <= kMostMedianError;
}

}  // namespace
}  // namespace wbw

int main(int argc, char** argv) {
  try {
    if (argc < 4) throw wbw::Error("give wbw-cc, nvcc, and the files to compare");
    return wbw::compare({argv + 1, argv + argc}) ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << "compare_with_ptxas: " << error.what() << "\n";
    return 2;
  }
}
