#include "compiler/long_functions.hpp"

#include <algorithm>
#include <optional>

#include "compiler/ir.hpp"

namespace wbw::compiler {
namespace {

constexpr std::ptrdiff_t kLinesOfLongFunction = 10'000;

struct Scalar {
  const char* space;
  const char* type;
  char constraint;
};

std::optional<Scalar> scalar_of(const std::string& type) {
  if (type == "i32") return Scalar{".b32", ".b32", 'r'};
  if (type == "float") return Scalar{".b32", ".f32", 'f'};
  if (type == "double") return Scalar{".b64", ".f64", 'd'};
  if (type == "i64" || type == "ptr" || ends_with(type, "*")) return Scalar{".b64", ".b64", 'l'};
  return std::nullopt;
}

// The line itself is as right as its replacement, so any but the plainest call stays as it is.
//   %7 = call contract noundef float @_Z5scalefi(float noundef %5, i32 noundef 3) #4, !dbg !20
std::string spelled_out(const std::string& line) {
  const std::size_t at = line.find(" @_Z");
  if (at == npos || !contains(line, " = call ")) return line;
  const Instruction in(line);
  const std::size_t open = line.find('(', at);
  const std::string name = line.substr(at + 2, open - at - 2);
  const std::string type = words_of(line.substr(0, at)).back();
  const std::optional<Scalar> result = scalar_of(type);
  if (in.opcode != "call" || !result || open != line.find('(') ||
      name.find_first_of(".$ ") != npos) {
    return line;
  }
  std::string text;
  std::string constraints = concat('=', result->constraint);
  Strings parameters;
  Strings arguments;
  for (const std::string& argument :
       split_operands(line.substr(open + 1, line.rfind(')') - open - 1))) {
    const Strings words = words_of(argument);
    if (words.empty()) continue;
    const std::optional<Scalar> scalar = scalar_of(words.front());
    if (!scalar || ends_with(argument, ")") || contains(argument, "byval") ||
        contains(argument, "addrspace")) {
      return line;
    }
    const std::string& parameter = parameters.emplace_back(concat("param", parameters.size()));
    text += concat(".param ", scalar->space, ' ', parameter, "; st.param", scalar->type, " [",
                   parameter, "+0], $", parameters.size(), "; ");
    constraints += concat(',', scalar->constraint);
    arguments.push_back(words.front() + ' ' + words.back());
  }
  // The comment keeps it from being counted as the user's asm.
  return concat("  ", in.result, " = call ", type, R"( asm sideeffect "// end inline asm\0A{ )",
                text, ".param ", result->space, " retval0; call.uni (retval0), ", name, ", (",
                join(parameters, ", "), "); ld.param", result->type, " $0, [retval0+0]; }\", \"",
                constraints, ",~{memory}\"(", join(arguments, ", "), ')', in.place);
}

}  // namespace

bool has_long_function(const std::string& ir) {
  for (std::size_t start = ir.find("\ndefine "); start != npos;) {
    const std::size_t end = std::min(ir.find("\n}\n", start), ir.size());
    if (std::count(&ir[start], &ir[end], '\n') >= kLinesOfLongFunction) return true;
    start = ir.find("\ndefine ", end);
  }
  return false;
}

std::string with_calls_spelled_out(const std::string& ir) {
  std::string edited;
  for (const std::string& line : split_lines(ir)) edited.append(spelled_out(line)).append("\n");
  return edited;
}

Command limits_on_formulas() {
  return {"-mllvm", "-scalar-evolution-huge-expr-threshold=16", "-mllvm",
          "-scalar-evolution-max-scev-compare-depth=4"};
}

}  // namespace wbw::compiler
