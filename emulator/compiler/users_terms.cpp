#include "compiler/users_terms.hpp"

#include <algorithm>

#include "compiler/diagnostics.hpp"
#include "compiler/ir.hpp"
#include "library_files.hpp"

namespace wbw::compiler {
namespace {

bool is_in_library(const Remark& remark) {
  return remark.place.line != 0 && is_library_file(remark.place.file);
}

/// The log has no entries for the expansions of macros, so those are found in the text.
void drop_library_macros(Remark& remark) {
  std::string kept;
  bool keeps = true;
  for (const std::string& line : split_lines(remark.shown)) {
    if (contains(line, ": note: expanded from ") || starts_with(line, "note: (skipping ")) {
      const std::string file = line.substr(0, line.find(':'));
      keeps = fs::exists(file) && !is_library_file(file);
    }
    if (keeps) kept += line + '\n';
  }
  remark.shown = kept;
}

void use_cudas_names(Remark& remark) {
  static constexpr std::pair<const char*, const char*> kNames[] = {{"__wbw::ThreadIndex", "uint3"},
                                                                   {"__wbw::BlockIndex", "uint3"},
                                                                   {"__wbw::BlockSize", "dim3"},
                                                                   {"__wbw::GridSize", "dim3"},
                                                                   {"__wbw::", ""},
                                                                   {"*>(+", "*>("},
                                                                   {"*)+", "*)"},
                                                                   {"__wbw_", ""}};
  for (const auto& [ours, cudas] : kNames) {
    remark.message = replace_all(remark.message, ours, cudas);
    remark.shown = replace_all(remark.shown, ours, cudas);
  }
}

/// For a size_t, Clang suggests %zu, which a kernel's printf lacks. %lu is right on both sides.
void suggest_portable_format(Remark& remark) {
  if (!starts_with(remark.message, "format specifies type")) return;
  std::string shown;
  for (std::string line : split_lines(remark.shown)) {
    const std::size_t start = line.find_first_not_of(" |");
    const bool is_suggestion = start != npos && line[start] == '%' && line.size() > start + 2;
    if (is_suggestion && contains("zjt", line.substr(line.size() - 2, 1)))
      line[line.size() - 2] = 'l';
    shown += line + '\n';
  }
  remark.shown = shown;
}

/// Gives a complaint another headline, over the excerpt of the source that `source` has.
void reword(Complaint& changed, const Remark& source, const std::string& message) {
  const std::size_t headline = source.shown.find(source.message);
  const std::string excerpt =
      headline == npos ? "" : source.shown.substr(source.shown.find('\n', headline) + 1);
  static_cast<Remark&>(changed) = complaint(changed.is_error, source.place, message);
  changed.shown += excerpt;
}

/// "no known conversion from 'int' to 'int *' for 1st argument; take the address ..."
std::string objection_to_candidate(const std::string& note) {
  const std::string objection = note.substr(note.find(": ") + 2);
  // For a void*, Clang suggests a & even before a vector, or a pointer to const.
  const std::string from = objection.substr(0, objection.find(" to '"));
  const bool misleads = contains(objection, "void *' for") &&
                        (contains(from, "*") || contains(from, "<") || contains(from, "string"));
  return misleads ? objection.substr(0, objection.find(';')) : objection;
}

/// Clang objects to each of an atomic's types in turn, and the first says nothing of the cause.
//   candidate function not viable: no known conversion from 'char *' to 'int *' for 1st argument
std::string gist_for_atomic(const std::string& name, const std::vector<Remark>& notes) {
  std::string given;
  Strings types;
  for (const Remark& note : notes) {
    const std::string end = " *' for 1st argument";
    if (!contains(note.message, end) || !contains(note.message, "from '")) return "";
    given = text_after(note.message, "from ", "");
    const std::string type = text_after(given, " to '", "*");
    given = replace_all(given.substr(0, given.find(" to '")), " *'", "'");
    if (contains(note.message, "take the address") || contains(note.message, "remove ") ||
        contains(given, "*"))
      return "";
    types.push_back(trim(type));
  }
  std::string advice = "for another type, build it from atomicCAS in a loop";
  if (contains(given, "long'") && is_among("unsigned long long", types)) {
    advice =
        "unsigned long long is a different type of the same size, so declare the variable as that, "
        "or cast the pointer";
    if (!contains(given, "unsigned") && is_among("long long", types))
      advice = advice.substr(advice.find("long"));
  } else if (contains(given, "volatile") || contains(given, "const ")) {
    advice = "the variable cannot be const or volatile";
  } else if (name == "atomicSub") {
    advice = "for another type, give atomicAdd the negative";
  } else if (starts_with(name, "atomicCAS")) {
    advice = "for another type, swap its bits as one of these";
  }
  return concat(name, " has no form for ", given, ": it takes a pointer to ", any_of_these(types),
                '\n', advice);
}

/// What the notes from inside a library come to, or nothing.
std::string gist_of(const Complaint& error, const std::vector<Remark>& notes) {
  const auto note_with = [&](std::initializer_list<const char*> phrases) {
    const auto found = std::find_if(notes.begin(), notes.end(), [&](const Remark& note) {
      return std::any_of(phrases.begin(), phrases.end(),
                         [&](const char* phrase) { return contains(note.message, phrase); });
    });
    return found == notes.end() ? "" : found->message;
  };
  if (notes.empty()) return "";
  if (starts_with(error.message, "no matching function for call to 'atomic")) {
    std::string gist = gist_for_atomic(text_after(error.message, "'", "'"), notes);
    if (!gist.empty()) return gist;
  }
  // Only for a template does Clang look at the arguments before it looks at the side.
  if (!note_with({"function not viable: no known", "function not viable: cannot"}).empty())
    return objection_to_candidate(note_with({"viable: no known", "viable: cannot"}));
  const std::string sides = error.message + note_with({"call to __"});
  if (contains(sides, " to __host__ ")) return "the library has this only for the host";
  if (contains(sides, " to __device__ ")) return "CUDA has this only in device code";
  if (!note_with({"previous "}).empty()) return "CUDA or the C++ library has this name already";
  const std::string objection = note_with({"not viable: ", "ignored: "});
  return objection.empty() ? note_with({"passing argument"}) : objection_to_candidate(objection);
}

/// Our headers' assertions give a reason, and their conditions would mean nothing to the user.
//   static_assert failed due to requirement 'N > 0' "reason", or from Clang 15 on ...'N > 0':
//   reason
std::string reason_of(const std::string& message) {
  if (!starts_with(message, "static") || !contains(message, "__wbw::")) return message;
  return trim(replace_all(message.substr(message.rfind('\'') + 2), "\"", ""));
}

Complaint without_library(Complaint told) {
  std::vector<Remark> own;
  std::vector<Remark> others;
  for (const Remark& note : told.notes) (is_in_library(note) ? others : own).push_back(note);
  const std::string gist = gist_of(told, others);
  // A template's error lies in the library, and a note has the line that asked for it.
  if (is_in_library(told) && !own.empty()) {
    reword(told, own.front(), reason_of(told.message));
    own.erase(own.begin());
  }
  // threadIdx.x is a call of our get_x().
  if (!others.empty() && contains(told.message, "__device__ function 'get_"))
    reword(told, Remark(told), "a built-in variable is used in a __host__ function");
  const bool has_own_candidate = !own.empty() && starts_with(own[0].message, "candidate");
  told.notes = own;
  for (const std::string& line : split_lines(has_own_candidate ? "" : gist)) add_note(told, line);
  const auto tidy = [](Remark& remark) {
    drop_library_macros(remark);
    use_cudas_names(remark);
    suggest_portable_format(remark);
  };
  tidy(told);
  std::for_each(told.notes.begin(), told.notes.end(), tidy);
  return told;
}

/// One mistake often draws several complaints. A further one counts only if it has a new reason.
bool adds_nothing(const Complaint& next, const Complaint& earlier) {
  // A warning of our own has given the cause of Clang's.
  const bool explains = earlier.id == 0 && !next.is_error && next.id != 0;
  return (earlier.is_error || explains) && next.place.line != 0 &&
         next.place.line == earlier.place.line && next.place.file == earlier.place.file &&
         (next.notes.empty() ||
          (!earlier.notes.empty() && next.notes.back().message == earlier.notes.back().message));
}

}  // namespace

Complaints in_users_terms(const Complaints& complaints) {
  Complaints told;
  for (const Complaint& original : complaints) {
    const Complaint next = without_library(original);
    const auto covers = [&](const Complaint& earlier) { return adds_nothing(next, earlier); };
    if (next.is_unsupported || std::none_of(told.begin(), told.end(), covers)) told.push_back(next);
  }
  return told;
}

}  // namespace wbw::compiler
