#include "compiler/cost/optimise.hpp"

#include <map>

#include "cost/mark.hpp"

namespace wbw::compiler {
namespace {

// nvcc inlines nearly every call, and unrolls far longer loops than Clang does for a CPU. It also
// unrolls loops of unknown length a little, which takes long to compile and moves no array.
const Command kLikeNvcc{"-O2",    "-funroll-loops",
                        "-mllvm", "-inline-threshold=10000",
                        "-mllvm", "-unroll-threshold=1500",
                        "-mllvm", "-unroll-runtime=false",
                        "-mllvm", "-unroll-allow-partial=false"};

// The runtime provides the math library, so the optimiser would take its functions for calls that
// may change any memory. As one instruction each, they are cheap and pure, as they are for nvcc.
//   declare dso_local float @powf(float noundef, float noundef) #2
std::string defined_if_math(const std::string& declaration) {
  const std::map<std::string, std::string> constraints{
      {"float", "f"}, {"double", "d"}, {"i32", "r"}};
  const std::size_t at = declaration.find(" @");
  const std::size_t open = declaration.find('(', at);
  const std::size_t close = declaration.rfind(')');
  const std::size_t before_result = declaration.rfind(' ', at - 1) + 1;
  const std::string result = declaration.substr(before_result, at - before_result);
  const std::string name = declaration.substr(at + 2, open - at - 2);
  if ((result != "float" && result != "double") || contains(name, ".") || starts_with(name, "_Z"))
    return declaration;
  Strings parameters;
  std::string operands = "$0";
  std::string kinds = "=" + constraints.at(result);
  const std::string list = declaration.substr(open + 1, close - open - 1);
  for (const std::string& parameter : split_lines(replace_all(list, ", ", "\n"))) {
    const auto type = constraints.find(parameter.substr(0, parameter.find(' ')));
    if (type == constraints.end()) return declaration;
    parameters.push_back(concat(type->first, " %x", parameters.size()));
    operands += concat(", $", parameters.size());
    kinds += "," + type->second;
  }
  const std::string arguments = "(" + join(parameters, ", ") + ")";
  return concat("define internal ", result, " @", name, arguments, " {\n  %y = call ", result,
                " asm \"math.", name, " ", operands, ";\", \"", kinds, "\"", arguments,
                " nounwind readnone willreturn\n  ret ", result, " %y\n}");
}

// Clang copies a parameter to local memory once its address is taken, and nvcc does not if it is a
// __grid_constant__. One that holds a tensor map must be, and is known by that type's alignment.
//   define void @copy(ptr noundef byval(%struct.CUtensorMap_st) align 64 %0) #0 {
std::string with_tensor_maps_in_place(std::string line) {
  for (std::size_t start = line.find(" byval("); start != std::string::npos;
       start = line.find(" byval(", start + 1)) {
    const std::size_t end = line.find(") align ", start);
    if (end != std::string::npos && line.compare(end, 11, ") align 64 ") == 0)
      line.erase(start, end + 1 - start);
  }
  return line;
}

/// Undoes what the front end does only for unoptimised code, and for the emulator's checks.
std::string as_for_a_gpu(const std::string& ir) {
  std::string text;
  for (std::string line : split_lines(ir)) {
    if (starts_with(line, "attributes #")) {
      line = replace_all(replace_all(line, " noinline", ""), " optnone", "");
    } else if (starts_with(line, "declare ") && contains(line, "@__ubsan_handle_")) {
      const std::size_t name = line.find('@');
      line =
          "define internal void " + line.substr(name, line.rfind(')') + 1 - name) + " { ret void }";
    } else if (starts_with(line, "declare ")) {
      line = defined_if_math(line);
    }
    text += with_tensor_maps_in_place(line) + "\n";
  }
  return text;
}

}  // namespace

Optimised optimise(const std::string& ir, const Command& back_end, Scratch& scratch) {
  if (!contains(ir, "!\"kernel\"") && !contains(ir, " ptx_kernel ")) return {};
  const std::string input = scratch.file_with(as_for_a_gpu(ir), ".ll");
  const std::string ptx = scratch.file(".ptx");
  const Outcome outcome =
      run_clang(back_end + kLikeNvcc + Command{"-w", input, "-o", ptx}, scratch);
  if (outcome.has_succeeded) return {concat(cost::kOptimisedMark, read_bytes(ptx)), {}};
  // The program can still run and be checked.
  return {"",
          {complaint(
              false, {},
              concat("Clang cannot optimise this device code (", outcome.complaints.at(0).message,
                     "), so its counts of instructions, registers and local memory will be "
                     "too high"))}};
}

}  // namespace wbw::compiler
