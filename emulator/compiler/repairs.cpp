#include "compiler/repairs.hpp"

#include <algorithm>
#include <cctype>
#include <map>

#include "compiler/diagnostics.hpp"
#include "compiler/prepare_source.hpp"

namespace wbw::compiler {
namespace {

struct Edit {
  std::size_t at;
  std::size_t length;
  std::string text;

  /// The last in the file comes first, so that making one edit does not move the others.
  bool operator<(const Edit& other) const {
    return std::tie(other.at, other.length, other.text) < std::tie(at, length, text);
  }
};
using Edits = std::vector<Edit>;

/// The place in a file to which Clang points.
struct Spot {
  const std::string& source;
  std::size_t at;

  std::string word() const {
    const auto start = source.begin() + static_cast<std::ptrdiff_t>(at);
    return {start, std::find_if_not(start, source.end(), is_word_character)};
  }
  std::size_t line_end(std::size_t from) const {
    return std::min(source.find('\n', from), source.size());
  }
  /// Where `text` stands in the statement that holds this spot.
  std::size_t in_statement(const std::string& text) const {
    const std::size_t found = source.find(text, source.find_last_of(";{}", at) + 1);
    return found < source.find(';', at) ? found : npos;
  }
};

/// Puts `qualifiers` before a function's name, with its classes and namespaces.
Edits qualified(const Spot& name, const char* qualifiers) {
  const std::string& source = name.source;
  const auto before_blanks = [&](std::size_t at) {
    return at == 0 ? 0 : source.find_last_not_of(kWhiteSpace, at - 1) + 1;
  };
  std::size_t at = name.at;
  while (before_blanks(at) >= 2 && source.compare(before_blanks(at) - 2, 2, "::") == 0) {
    at = before_blanks(before_blanks(at) - 2);
    for (int depth = 0; at > 0 && (depth > 0 || source[at - 1] == '>'); --at) {
      depth += source[at - 1] == '>' ? 1 : source[at - 1] == '<' ? -1 : 0;
    }
    while (at > 0 && is_word_character(source[at - 1])) --at;
  }
  return {{at, 0, qualifiers}};
}

// Clang compiles an inline function only for a side that calls it.
Edits inline_on(const Spot& call, const char* macro) {
  const std::size_t qualifier = call.source.rfind("__host__", call.at);
  return qualifier == npos ? Edits{} : Edits{{qualifier, 0, macro}};
}

Edits without(const Spot& spot, const std::string& word) {
  const std::size_t at = spot.in_statement(word);
  return at == npos ? Edits{} : Edits{{at, word.size(), std::string(word.size(), ' ')}};
}

// The declaration becomes a typedef, and the name a reference to bytes that are never constructed.
Edits unconstructed_shared(const Spot& spot) {
  const std::size_t keyword = spot.in_statement("__shared__");
  const std::size_t end = spot.source.find(';', spot.at);
  if (keyword == npos || spot.source.find_first_of("=({", spot.at) < end) return {};
  const std::string name = spot.word();
  const std::string type = "__wbw_type_of_" + name;
  Edits edits = without(spot, "static ");
  edits.push_back({keyword, std::string_view("__shared__").size(), "typedef"});
  edits.push_back({spot.at, name.size(), type});
  edits.push_back({end + 1, 0, " WBW_UNCONSTRUCTED_SHARED(" + type + ", " + name + ");"});
  return edits;
}

Edits without_unroll(const Spot& spot) {
  const std::size_t word = spot.source.rfind("unroll", spot.at);
  const std::size_t hash = word == npos ? npos : spot.source.rfind('#', word);
  if (hash == npos || spot.line_end(hash) < word) return {};
  return {{hash, spot.line_end(hash) - hash, ""}};
}

Edits zeroed_afterwards(const Spot& spot) {
  const std::string& source = spot.source;
  const std::size_t end = source.find(';', spot.at);
  const std::size_t equals = source.find('=', spot.at);
  if (end == npos || equals > end || source.find_first_not_of(" \t{}0.f", equals + 1) != end)
    return {};
  // Some versions of Clang point into the brackets.
  std::size_t name = source.rfind('[', equals);
  while (name != npos && name > 0 && source[name - 1] == ']') name = source.rfind('[', name - 1);
  if (name == npos) return {};
  while (name > 0 && is_word_character(source[name - 1])) --name;
  const std::string array = Spot{source, name}.word();
  return {{equals, end - equals, "; __builtin_memset(" + array + ", 0, sizeof " + array + ")"}};
}

// In %smid and its like, Clang takes the % to begin an operand.
Edits doubled_percents(const Spot& spot) {
  const std::string& source = spot.source;
  const auto is_letter = [&](std::size_t at) {
    return at < source.size() && std::isalpha(static_cast<unsigned char>(source[at])) != 0;
  };
  Edits edits;
  const std::size_t line = source.rfind('\n', spot.at) + 1;
  for (std::size_t at = line; (at = source.find('%', at)) < spot.line_end(line); at += 2) {
    if (is_letter(at + 1) && is_letter(at + 2)) edits.push_back({at, 0, "%"});
  }
  return edits;
}

// Our threadIdx and its kin are no plain structs, which shows where one is used as a whole.
Edits copied_coordinates(const std::string& source) {
  const Tokens tokens = tokens_of(source);
  Edits edits;
  for (std::size_t i = 1; i + 1 < tokens.size(); ++i) {
    const Token& name = tokens[i];
    const std::string& before = tokens[i - 1].text;
    if (is_among(name.text, {"threadIdx", "blockIdx", "blockDim", "gridDim"}) &&
        (contains("=(,{?:", before) || before == "return") && contains(";),}:", tokens[i + 1].text))
      edits.push_back({name.at + name.text.size(), 0, ".get_all()"});
  }
  return edits;
}

bool is_about_coordinates(const Complaint& error) {
  const auto says_so = [](const Remark& one) {
    return contains(one.message, "__wbw::") || contains(one.message, " property ");
  };
  return error.is_error &&
         (says_so(error) || std::any_of(error.notes.begin(), error.notes.end(), says_so));
}

/// A kernel that launches itself may share its name with another, and Clang tells them apart only
/// outside of kernels. Returns a declaration, to stand before `kernel`, which is its __global__.
std::string pointer_to_itself(const Tokens& tokens, std::size_t kernel, std::size_t launched) {
  const bool starts_there = kernel == 0 || tokens[kernel - 1].directive != 0 ||
                            is_among(tokens[kernel - 1].text, {";", "}"});
  if (!starts_there || kernel + 3 >= launched || tokens[kernel + 2].text != tokens[launched].text)
    return "";
  std::string parameters;
  for (std::size_t i = kernel + 3; i < launched && tokens[i].text != "{"; ++i) {
    const bool is_apart = tokens[i - 1].at + tokens[i - 1].text.size() != tokens[i].at;
    parameters += (is_apart ? " " : "") + tokens[i].text;
  }
  if (parameters.find_first_of("=;#") != npos) return "";
  const std::string& name = tokens[launched].text;
  return concat("__global__ void ", name, parameters, "; constexpr void (*__wbw_self", kernel, ')',
                parameters, " = ", name, "; ");
}

// kernel<<<a, b>>>(c) becomes __wbw::Child<kernel>(a, b)(c), which works on either side.
Edits launches_as_calls(const std::string& source) {
  const Tokens tokens = tokens_of(source);
  Edits edits;
  bool is_device_code = false;
  int braces = 0;  // That are open in it.
  std::size_t kernel = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const std::string& token = tokens[i].text;
    if (token == "__global__") kernel = i;
    is_device_code |= token == "__global__" || token == "__device__";
    if (is_device_code) braces += token == "{" ? 1 : token == "}" ? -1 : 0;
    if (braces == 0 && (token == "}" || token == ";")) is_device_code = false;
    // A macro may be used on either side.
    if (i == 0 || (!is_device_code && tokens[i].directive == 0)) continue;
    const std::size_t opening = tokens[i].at;
    const std::size_t closing =
        source.compare(opening, 3, "<<<") == 0 ? source.find(">>>", opening) : npos;
    std::size_t name = i - 1;
    for (int depth = 0; closing != npos && name > 0; --name) {
      const std::string& word = tokens[name].text;
      depth += word == ">" ? 1 : word == "<" ? -1 : 0;
      const bool is_qualified = name > 1 && tokens[name - 1].text + tokens[name - 2].text == "::";
      if (depth == 0 && is_word_character(word[0]) && !is_qualified) break;
    }
    if (closing == npos) continue;
    const std::string pointer = pointer_to_itself(tokens, kernel, name);
    if (!pointer.empty()) edits.push_back({tokens[kernel].at, 0, pointer});
    edits.push_back({tokens[name].at, pointer.empty() ? 0 : tokens[name].text.size(),
                     concat("__wbw::Child<", pointer.empty() ? "" : concat("__wbw_self", kernel))});
    edits.push_back({opening, 3, " >("});
    edits.push_back({source.find_first_not_of('>', closing) - 3, 3, ")"});
  }
  return edits;
}

Edits int_main(const Spot& spot) {
  if (spot.word() == "main") return {{spot.at, 0, "int "}};
  return spot.word() == "void" ? Edits{{spot.at, 4, "int "}} : Edits{};
}

struct Repair {
  Edits edits;
  const char* warning = nullptr;  ///< If the author should make this repair for good.
};

Repair repair_of(ErrorKind kind, const Spot& spot) {
  switch (kind) {
    case ErrorKind::QualifiersDiffer: return {qualified(spot, " __host__ __device__ ")};
    case ErrorKind::MemberNotDeclared: return {qualified(spot, " __device__ ")};
    case ErrorKind::HostCodeOnBothSides:
      return {inline_on(spot, "WBW_INLINE_ON_DEVICE "),
              "this function uses host code, so no kernel can call it"};
    case ErrorKind::CoordinatesOnBothSides:
      return {inline_on(spot, "WBW_INLINE_ON_HOST "),
              "this function uses a thread's coordinates, so the host cannot call it"};
    case ErrorKind::SharedInitialised:
      return {unconstructed_shared(spot),
              contains(spot.source, "nv_diag_suppress static_var_with_dynamic_init")
                  ? nullptr
                  : "a __shared__ variable is not constructed, so it starts with no value"};
    case ErrorKind::SharedExtern:
      return {without(spot, "extern"),
              "only an array with empty brackets is dynamic shared memory, so this is static"};
    case ErrorKind::DeviceLocal:
      return {spot.in_statement("__shared__") == npos ? Edits{} : without(spot, "__device__")};
    case ErrorKind::UnrollWithoutLoop:
      return {without_unroll(spot), "#pragma unroll must come just before a loop"};
    case ErrorKind::UnrollByZero: return {without_unroll(spot)};
    case ErrorKind::VariableArrayInitialised: return {zeroed_afterwards(spot)};
    case ErrorKind::PercentInAssembly: return {doubled_percents(spot)};
    case ErrorKind::NoReturnType: return {int_main(spot), "main should be declared to return int"};
    case ErrorKind::VoidMain: return {int_main(spot), "main should return int, not void"};
    default: return {};
  }
}

std::size_t offset_of(const std::string& source, const Place& place) {
  std::size_t at = 0;
  for (int line = 1; line < place.line; ++line) at = Spot{source, 0}.line_end(at) + 1;
  return at + place.column - 1;
}

}  // namespace

bool Repairs::apply(const Complaints& complaints) {
  std::map<std::string*, std::set<Edit>> edits;
  const auto repair = [&](ErrorKind kind, const Place& place) -> Repair {
    std::string* source = place.line != 0 ? overlay.text_of(place.file) : nullptr;
    const std::size_t at = source != nullptr ? offset_of(*source, place) : npos;
    if (source == nullptr || at >= source->size()) return {};
    Repair found = repair_of(kind, {*source, at});
    for (const Edit& edit : found.edits) edits[source].insert(edit);
    return found;
  };
  decltype(tried) tried_now;
  for (const Complaint& error : complaints) {
    const ErrorKind kind = kind_of(error);
    const std::tuple key(error.place.file, error.place.line, kind);
    if (tried.count(key) != 0 || (kind == ErrorKind::VoidMain && !accepts_removed)) continue;
    const Repair made = repair(kind, error.place);
    if (made.edits.empty()) continue;
    // The note points at the earlier declaration, which has to agree.
    if (kind == ErrorKind::QualifiersDiffer && !error.notes.empty())
      repair(kind, error.notes[0].place);
    if (tried_now.insert(key).second && made.warning != nullptr)
      warnings.push_back(complaint(false, error.place, made.warning));
  }
  tried.merge(tried_now);
  if (!has_copied_coordinates &&
      std::any_of(complaints.begin(), complaints.end(), is_about_coordinates)) {
    has_copied_coordinates = true;
    for (const auto& [name, text] : overlay.texts()) {
      for (const Edit& edit : copied_coordinates(*text)) edits[overlay.text_of(name)].insert(edit);
    }
  }
  const auto is_child = [](const Complaint& error) {
    // In a template, the error is about the call that a launch stands for.
    return kind_of(error) == ErrorKind::LaunchOnDevice ||
           contains(error.message, "__cudaPushCallConfiguration") ||
           (error.is_error &&
            matches(what_is_missing(error), "cudaStreamTailLaunch cudaStreamFireAndForget"));
  };
  // For nvcc that takes -rdc=true, which answers do not get.
  if (accepts_removed && options.empty() &&
      std::any_of(complaints.begin(), complaints.end(), is_child)) {
    options = {"-include", "wbw/cuda/child_launches.h"};
    for (const auto& [name, text] : overlay.texts()) {
      for (const Edit& edit : launches_as_calls(*text)) edits[overlay.text_of(name)].insert(edit);
    }
  }
  for (const auto& [source, changes] : edits) {
    for (const Edit& edit : changes) source->replace(edit.at, edit.length, edit.text);
  }
  return !edits.empty();
}

}  // namespace wbw::compiler
