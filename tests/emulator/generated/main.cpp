// The generator's command line. record.sh and replay.sh show how its commands fit together.
#include <fstream>
#include <iostream>
#include <stdexcept>

#include "recording.hpp"

namespace generated {
namespace {

constexpr const char* kUsage =
    "usage: generate_kernels source|inputs SUITE SEED\n"
    "       generate_kernels record|record-values SUITE SEED TOOLKIT < RESULTS\n"
    "       generate_kernels compare SUITE SEED RECORDING < RESULTS";

std::vector<Kernel> make_suite(const std::string& name, const std::string& seed) {
  if (seed.empty() || seed.size() > 18 ||
      seed.find_first_not_of("0123456789") != std::string::npos) {
    throw std::runtime_error("the seed must be a number of up to 18 digits, not " + seed);
  }
  std::string names;
  for (const auto& [known, make] : {std::pair{"operators", &operator_kernels},
                                    {"intrinsics", &intrinsic_kernels},
                                    {"instructions", &instruction_kernels},
                                    {"library", &library_kernels},
                                    {"narrow", &narrow_kernels},
                                    {"programs", &program_kernels}}) {
    if (name == known) return make(std::stoull(seed));
    names += std::string(" ") + known;
  }
  throw std::runtime_error("there is no suite called " + name + ". The suites:" + names);
}

void print_source(const std::vector<Kernel>& kernels) {
  std::cout << "#include \"harness.cuh\"\n";
  for (std::size_t i = 0; i < kernels.size(); ++i) {
    std::cout << "\nnamespace k" << i << " {  // " << kernels[i].name << '\n'
              << kernels[i].source << "}\n";
  }
  std::cout << "\nint main() {\n  const Apply kernels[] = {\n";
  for (std::size_t i = 0; i < kernels.size(); ++i)
    std::cout << "    apply<k" << i << "::compute>,\n";
  std::cout << "  };\n  return run_kernels(kernels);\n}\n";
}

void print_inputs(const std::vector<Kernel>& kernels) {
  for (const Kernel& kernel : kernels) {
    std::cout << kernel.name << ' ' << kernel.inputs.size() << ' ' << kernel.block_size << '\n';
    for (const auto& [a, b, c] : kernel.inputs) {
      std::cout << hex(a) << ' ' << hex(b) << ' ' << hex(c) << '\n';
    }
  }
}

int run(const std::vector<std::string>& arguments) {
  if (arguments.size() < 3) throw std::runtime_error(kUsage);
  const std::string& command = arguments[0];
  const std::vector<Kernel> kernels = make_suite(arguments[1], arguments[2]);
  if (command == "source" && arguments.size() == 3) {
    print_source(kernels);
  } else if (command == "inputs" && arguments.size() == 3) {
    print_inputs(kernels);
  } else if ((command == "record" || command == "record-values") && arguments.size() == 4) {
    write_recording(std::cout, kernels, read_results(std::cin, kernels), arguments[3],
                    command == "record-values");
  } else if (command == "compare" && arguments.size() == 4) {
    std::ifstream recording(arguments[3]);
    return compare(recording, kernels, read_results(std::cin, kernels), std::cout) == 0 ? 0 : 1;
  } else {
    throw std::runtime_error(kUsage);
  }
  return 0;
}

}  // namespace
}  // namespace generated

int main(int argc, char** argv) {
  std::ios::sync_with_stdio(false);
  try {
    return generated::run({argv + 1, argv + argc});
  } catch (const std::runtime_error& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
