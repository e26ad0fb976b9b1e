#include "runner/program.hpp"

#include <algorithm>
#include <fstream>

#include "common/seal.hpp"
#include "runner/isolation.hpp"
#include "runner/libraries.hpp"
#include "runner/messages.hpp"
#include "runner/step.hpp"

namespace wbw::runner {
namespace {

constexpr std::size_t kLongestMessages = 1 << 20;

struct Plan {
  std::vector<Step> compile;
  std::optional<Step> link;
};

void choose_architecture(const Kit& kit, std::string architecture, Strings& command) {
  // Hopper's own instructions must be asked for, and the emulator's H100 always has them.
  if (architecture.empty() && kit.architecture() == 90) architecture = "90a";
  if (architecture.empty()) return;
  command.push_back(
      concat("--generate-code=arch=compute_", architecture, ",code=sm_", architecture));
  const auto is_usual = [](const std::string& word) {
    return starts_with(word, "--generate-code");
  };
  command.erase(std::remove_if(command.begin(), command.end() - 1, is_usual), command.end() - 1);
}

Plan plan_of(const Kit& kit, const Program& program) {
  Strings objects = program.tests.empty() ? Strings{} : Strings{program.tests};
  Strings readable = objects;
  for (const fs::path source : program.sources) readable.push_back(full_path(source).parent_path());
  for (const auto& flag : program.compile_flags) {
    if (starts_with(flag, "-I")) readable.push_back(flag.substr(2));
  }
  const auto step = [&](Process process, const Strings& flags) {
    process.arguments.insert(process.arguments.end(), flags.begin(), flags.end());
    return Step{process, readable, {program.folder}, true};
  };

  Plan plan;
  for (const std::string& source : program.sources) {
    const bool is_cuda = ends_with(source, ".cu") || ends_with(source, ".CU");
    const char* usual = is_cuda ? "compile_cu" : "compile_cpp";
    const Recipe recipe =
        kit.recipe(program.compile_recipe.empty() ? usual : program.compile_recipe);
    objects.push_back(program.object(plan.compile.size()));
    Strings flags = program.compile_flags;
    if (kit.is_for_gpu() && is_among("-shared", program.link_flags))
      flags.emplace_back(is_cuda ? "-Xcompiler=-fPIC" : "-fPIC");
    plan.compile.push_back(step(kit.command(recipe, source, objects.back()), flags));
    if (kit.is_for_gpu() && is_cuda)
      choose_architecture(kit, program.architecture, plan.compile.back().process.arguments);
  }
  if (program.link_recipe.empty()) return plan;
  plan.link = step(kit.command(kit.recipe(program.link_recipe), "", program.file(), objects),
                   program.link_flags);
  return plan;
}

// The commands, with the size and time of each compiler and library that they name.
std::string describe_commands(const Program& program, Plan plan) {
  if (plan.link) plan.compile.push_back(*plan.link);
  std::string text = fs::current_path();
  for (const Step& step : plan.compile) {
    for (const std::string& argument : step.process.arguments) {
      text += '\n' + argument;
      const fs::path file = step.process.folder / argument;
      std::error_code not_a_file;
      const auto bytes = fs::file_size(file, not_a_file);
      if (not_a_file || file.parent_path() == program.folder) continue;
      if (is_among(argument, program.sources)) continue;
      text += concat(' ', bytes, ' ', fs::last_write_time(file).time_since_epoch().count());
    }
  }
  return text;
}

// Text is compared by content: an answer that was swapped or restored may be older than its
// program.
std::string describe_text(const Strings& files) {
  std::string text;
  for (const std::string& file : files) {
    text += concat(fs::is_regular_file(file) ? std::hash<std::string>{}(read_bytes(file)) : 0, ' ');
  }
  return text;
}

// The headers in a compiler's dependency file, other than the system's.
void add_headers(const fs::path& depfile, const fs::path& folder, Strings& headers) {
  const std::string rule = replace_all(replace_all(read_bytes(depfile), "\\\n", " "), "$$", "$");
  Strings words(1);
  for (std::size_t i = 0; i < rule.size(); ++i) {
    if (kWhiteSpace.find(rule[i]) != std::string_view::npos) {
      words.emplace_back();
    } else {
      words.back() += rule[i] == '\\' ? rule[++i] : rule[i];
    }
  }
  for (const std::string& word : words) {
    const fs::path file = full_path(folder / (word.empty() ? "." : word));
    const auto lies_in = [&](const char* start) { return starts_with(file.string(), start); };
    const auto system = {"/usr/include/", "/usr/lib/", "/usr/bin/", "/usr/local/cuda"};
    if (std::none_of(system.begin(), system.end(), lies_in) && file.extension() != ".o" &&
        fs::is_regular_file(file)) {
      headers.push_back(file);
    }
  }
}

// The emulator's compiler leaves its diagnostics beside the object file, as data.
std::vector<Diagnostic> diagnostics_of(const Ending& compiler, const std::string& object) {
  if (!compiler.excess.empty())
    return split_into_diagnostics("error: the compiler " + compiler.excess + '.');
  if (!fs::exists(object + ".diagnostics")) return split_into_diagnostics(compiler.output);
  std::vector<Diagnostic> diagnostics;
  for (const Record& record : read_records(read_bytes(object + ".diagnostics"))) {
    diagnostics.push_back(diagnostic_of(record));
  }
  return diagnostics;
}

Strings objects_of(const Program& program) {
  Strings objects;
  for (std::size_t i = 0; i < program.sources.size(); ++i) objects.push_back(program.object(i));
  return objects;
}

// The error, if the answer may not be linked with its tests.
std::string isolate_answer(const Kit& kit, const Program& program) {
  const std::string deed = isolate(kit, objects_of(program), program.tests, program.task_headers);
  if (deed.empty()) return "";
  return concat(program.sources.at(0), ": error: an answer may not ", deed, " [", kTampering,
                "]\nThat reaches into the tests that judge it, which no exercise needs.\n");
}

// The error, if the source that became `object` includes a library that it may not.
std::string barred_library(const Program& program, const std::string& object) {
  const std::string headers = program.barred_libraries.empty() ? "" : read_bytes(object + ".d");
  for (const auto& [name, pattern] : kLibrariesOfKernels) {
    if (!is_among(name, program.barred_libraries) || !contains(headers, pattern)) continue;
    return concat(program.sources.at(0), ": error: this exercise is about writing the kernel ",
                  "yourself, so its answer may not include ", name, ".\n");
  }
  return "";
}

Outcome compile_and_link(const Kit& kit, const Program& program, const Plan& plan,
                         Strings& headers) {
  Outcome outcome{Status::Passed};
  std::string messages;
  for (std::size_t i = 0; i < plan.compile.size(); ++i) {
    const std::string object = program.object(i);
    fs::remove(object + ".diagnostics");
    const Ending compiler = run_step(kit, plan.compile[i]);
    // Unlike nvcc, wbw-cc tells the code's faults from its own by its status.
    if (!kit.is_for_gpu() && compiler.status > 1 && compiler.excess.empty()) {
      throw Error(
          concat("the compiler broke down, with status ", compiler.status, ":\n", compiler.output));
    }
    const std::vector<Diagnostic> diagnostics = diagnostics_of(compiler, object);
    messages += with_plain_words(diagnostics);
    for (const Diagnostic& diagnostic : diagnostics) {
      if (!diagnostic.kind.empty()) outcome.findings.push_back(diagnostic.kind);
    }
    outcome.was_stopped |= !compiler.excess.empty();
    if (compiler.status != 0) {
      outcome.status = Status::CompileError;
    } else if (const std::string refusal = barred_library(program, object); !refusal.empty()) {
      return {Status::CompileError, refusal};
    } else if (kit.sandbox().empty()) {
      // Files that untrusted code names are never opened outside its sandbox.
      add_headers(object + ".d", plan.compile[i].process.folder, headers);
    }
  }
  if (!program.tests.empty() && !outcome.is_failure()) {
    const std::string refusal = isolate_answer(kit, program);
    if (!refusal.empty()) return {Status::CompileError, refusal, "", {kTampering}};
  }
  if (plan.link && !outcome.is_failure()) {
    Step link = *plan.link;
    Strings objects = objects_of(program);
    if (!program.tests.empty()) objects.push_back(program.tests);
    if (program.tests.empty() || kit.is_for_gpu())
      complete_libraries(kit, objects, link.process.arguments);
    const Ending linker = run_step(kit, link);
    if (contains(linker.output, "No space left on device")) throw Error(linker.output);
    if (linker.status != 0) {
      outcome.status = Status::CompileError;
      outcome.was_stopped = !linker.excess.empty();
      messages += outcome.was_stopped ? "error: the linker " + linker.excess + ".\n"
                                      : explain_link_error(with_original_names(linker.output),
                                                           program.sources.at(0));
    }
  }
  (outcome.is_failure() ? outcome.feedback : outcome.warnings) =
      messages.substr(0, kLongestMessages);
  return outcome;
}

}  // namespace

Outcome build(const Kit& kit, const Program& program, AfterFailure after) {
  const Plan plan = plan_of(kit, program);
  // Taken first, so that a save during the build is noticed the next time.
  const std::string inputs = describe_commands(program, plan) + describe_text(program.sources);
  const fs::path memory = program.folder / "last-build";
  for (Record& last : read_records(fs::exists(memory) ? read_bytes(memory) : "")) {
    Outcome outcome = outcome_of(last);
    const bool stands =
        outcome.is_failure() ? after == AfterFailure::Accept : fs::exists(program.file());
    if (stands && last["inputs"] == inputs + describe_text(split_lines(last["headers"])))
      return outcome;
  }

  fs::remove(memory);
  fs::remove(program.file());
  Strings headers;
  Outcome outcome = compile_and_link(kit, program, plan, headers);
  for (std::size_t i = 0; plan.link && i < plan.compile.size(); ++i) fs::remove(program.object(i));

  Record record = record_of(outcome);
  record["inputs"] = inputs + describe_text(headers);
  record["headers"] = join(headers, "\n");
  std::ofstream file(memory);
  write_record(file, record);
  return outcome;
}

}  // namespace wbw::runner
