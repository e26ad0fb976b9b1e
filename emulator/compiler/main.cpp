// wbw-cc: compiles CUDA C++ for the emulator. The status is 1 if the code is at fault, else 2.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>

#include "common/own_libraries.hpp"
#include "common/process.hpp"
#include "compiler/driver.hpp"

namespace wbw::compiler {
namespace {

bool is_link_input(const std::string& argument) {
  fs::path name(argument);
  // A shared library may have a version: libm.so.6
  while (name.has_extension() && name.extension().string().find_first_not_of(".0123456789") == npos)
    name = name.stem();
  return name.extension() == ".o" || name.extension() == ".a" || name.extension() == ".so";
}

/// Commands written for nvcc often name its headers, which would hide ours.
bool is_toolkit(const std::string& folder) {
  std::error_code ignored;
  return fs::exists(folder + "/cuda_runtime.h", ignored) ||
         fs::exists(folder + "/thrust/version.h", ignored);
}

/// Clang reads these variables too.
void hide_toolkit() {
  for (const char* variable : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"}) {
    Strings folders = split_lines(replace_all(environment_variable(variable), ":", "\n"));
    const auto end = std::remove_if(folders.begin(), folders.end(), is_toolkit);
    if (end != folders.end()) setenv(variable, join({folders.begin(), end}, ":").c_str(), 1);
  }
}

Options parse_options(const Strings& arguments) {
  Options options;
  const std::map<std::string, std::string*> values{{"-o", &options.output},
                                                   {"-MF", &options.dependency_file},
                                                   {"--diagnostics", &options.diagnostics_file}};
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string& argument = arguments[i];
    const auto value_of = [&](const std::string& option) {
      if (argument.size() > option.size()) return argument.substr(option.size());
      if (++i == arguments.size()) throw Error(option + " needs a value");
      return arguments[i];
    };
    if (argument.empty() || is_part_of_emulator(argument)) continue;
    if (values.count(argument) != 0) {
      *values.at(argument) = value_of(argument);
    } else if (argument == "-c") {
      options.links = false;
    } else if (argument == "--accept-removed") {
      options.accepts_removed = options.may_download = true;
    } else if (argument == "--fast-host") {
      options.has_fast_host = true;
    } else if (argument == "--may-download") {
      options.may_download = true;
    } else if (starts_with(argument, "--machine=")) {
      options.machine = value_of("--machine=");
    } else if (starts_with(argument, "-I")) {
      if (const std::string folder = value_of("-I"); !is_toolkit(folder))
        options.include_folders.push_back(folder);
    } else if (starts_with(argument, "-D")) {
      options.compile_options.push_back("-D" + value_of("-D"));
    } else if (starts_with(argument, "-l") || starts_with(argument, "-L") ||
               starts_with(argument, "-Wl,") || argument == "-shared" ||
               (argument[0] != '-' && is_link_input(argument))) {
      options.link_inputs.push_back(argument);
    } else if (starts_with(argument, "-W") || starts_with(argument, "-f") ||
               starts_with(argument, "-U") || starts_with(argument, "-std=") || argument == "-w") {
      options.compile_options.push_back(argument);
    } else if (argument[0] == '-') {
      throw Error("unknown option " + argument);
    } else {
      options.sources.push_back(argument);
    }
  }
  if (options.output.empty() ||
      (options.links ? options.sources.empty() && options.link_inputs.empty()
                     : options.sources.size() != 1)) {
    throw Error("usage: wbw-cc -c FILE -o OBJECT [-MF FILE], or wbw-cc FILE... -o PROGRAM");
  }
  options.accepts_removed = options.accepts_removed || options.links;
  return options;
}

}  // namespace
}  // namespace wbw::compiler

int main(int argc, char** argv) {
  try {
    wbw::compiler::hide_toolkit();
    if (argc == 2 && std::string(argv[1]) == "--precompile") {
      wbw::compiler::precompile_headers();
      return 0;
    }
    return wbw::compiler::build(wbw::compiler::parse_options({argv + 1, argv + argc})) ? 0 : 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "wbw-cc: %s\n", error.what());
    return 2;
  }
}
