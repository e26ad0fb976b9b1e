// The runs of Clang that a file takes. docs/emulator.md gives their order, and each flag's reason.
#include "compiler/driver.hpp"

#include <algorithm>
#include <future>
#include <utility>

#include "common/process.hpp"
#include "compiler/cccl.hpp"
#include "compiler/cost/optimise.hpp"
#include "compiler/diagnostics.hpp"
#include "compiler/edits.hpp"
#include "compiler/host_checks.hpp"
#include "compiler/long_functions.hpp"
#include "compiler/nvcc/rules.hpp"
#include "compiler/out_of_scope.hpp"
#include "compiler/overlay.hpp"
#include "compiler/repairs.hpp"
#include "compiler/users_terms.hpp"
#include "compiler/variables.hpp"
#include "cost/mark.hpp"
#include "installation.hpp"
#include "runtime/machine.hpp"

namespace wbw::compiler {
namespace {

constexpr const char* kPlaceOfPtx = "wbw-cc puts the PTX here";

void embed(const std::string& ptx_file, const std::string& object) {
  // Clang leaves the place out of a file that has no kernel and no device variable.
  if (!contains(read_bytes(object), kPlaceOfPtx)) return;
  const Finished objcopy =
      run_captured({{"objcopy", "--update-section", ".nv_fatbin=" + ptx_file, object}});
  if (objcopy.status != 0) throw Error(trim(objcopy.output) + "; is binutils installed?");
}

// A program must behave on ARM as on x86-64, where it may well be graded.
#if defined(__aarch64__)
constexpr const char* kLikeOtherHosts =
    "-ffp-contract=off -fsanitize=integer-divide-by-zero -fsanitize-trap=integer-divide-by-zero";
#else
constexpr const char* kLikeOtherHosts = "";
#endif

constexpr const char* kStandard = "-std=c++17";
constexpr const char* kBackEnd =
    "-cc1 -triple nvptx64-nvidia-cuda -target-cpu sm_70 -target-feature +ptx70 -ffp-contract=fast "
    "-S -x ir";

enum class Pass { Device, Host };

Command options_of_any_pass(const std::string& standard, bool accepts_removed) {
  std::string words =
      concat("-O0 -fsigned-char -fno-color-diagnostics -Wuninitialized ", standard, ' ');
  // nvcc and GCC only warn of these. For C, `standard` is empty.
  if (!standard.empty())
    words += "-Wno-c++11-narrowing -Wno-register -Wno-reserved-user-defined-literal ";
  if (accepts_removed)
    words += "-DWBW_ACCEPT_REMOVED -Wno-unknown-pragmas -Wno-error=return-type -fno-strict-return";
  return words_of(words);
}

/// The user's own headers come first, as under nvcc. With -isystem, ours would also come after
/// CPATH and the folders in Clang's own settings, where a Toolkit's may hide them.
Command search_path(Strings folders) {
  folders.emplace_back(kIncludeFolder);
  for (std::string& folder : folders) folder.insert(0, "-I");
  return folders;
}

Command options_of(Pass pass, const std::string& machine, bool checks_host = true) {
  const int architecture = runtime::load_machine(machine).compiled_for;
  // A Toolkit must not be found: it would change the launch calls and the PTX version.
  const Command cuda = words_of(
      concat("-x cuda -nocudainc -nocudalib --cuda-gpu-arch=sm_70 --cuda-path=/dev/null/absent "
             "-Xclang -target-sdk-version=11.5 -D__CUDA_ARCH_LIST__=",
             architecture, ' ', pass == Pass::Host ? kLikeOtherHosts : ""));
  const std::string device =
      "--cuda-device-only -Xclang -target-feature -Xclang +ptx70 -fmath-errno -fno-jump-tables "
      "-Xclang -fsanitize=array-bounds -Xclang -fsanitize-recover=array-bounds -U__CUDA_ARCH__ ";
  // The precompiled header must agree with host_checks() on the sanitizer.
  const char* host = "--cuda-host-only -fPIC -fstack-protector-strong";
  if (pass == Pass::Host)
    return cuda + words_of(concat(host, checks_host ? " -Xclang -fsanitize=address" : ""));
  return cuda + words_of(concat(device, "-D__CUDA_ARCH__=", architecture));
}

std::string precompiled_header(Pass pass, bool accepts_removed) {
  return std::string(kPrecompiledFolder) + (pass == Pass::Host ? "/host" : "/device") +
         (accepts_removed ? "_lenient.pch" : ".pch");
}

class Compilation {
 public:
  Compilation(const Options& options, Scratch& scratch, const std::string& source)
      : options_(options),
        scratch_(scratch),
        source_(source),
        extension_(fs::path(source).extension()),
        overlay_(scratch, options.include_folders),
        uses_precompiled_(may_use_precompiled()) {
    overlay_.add(source);
  }

  Outcome run(const std::string& object) {
    if (uses_cccl(overlay_)) {
      libraries_ = cccl_options(options_.may_download);
      uses_precompiled_ = false;
    }
    const Outcome first = attempt(object, kStandard);
    Repairs repairs{overlay_, options_.accepts_removed};
    Outcome last = first;
    while (!last.has_succeeded && repairs.apply(last.complaints))
      last = attempt(object, kStandard, repairs.options);
    libraries_ = libraries_ + repairs.options;  // The repaired text needs them from now on.
    if (const Complaints errors = errors_of_warp_size(last.complaints, object); !errors.empty())
      return {false, errors};
    if (last.has_succeeded) return Outcome{true, repairs.warnings} + last;
    // Where the emulator is what falls short, that is all the user needs to hear.
    const Complaints lacks =
        out_of_scope(with_no_limit(last.complaints, object), sources(), options_.accepts_removed);
    if (!lacks.empty()) return {false, lacks};
    // C++20 makes much of the library constexpr, which Clang, unlike nvcc, lets a kernel call.
    if (options_.accepts_removed && extension_ != ".c" && !calls_host_code(last.complaints)) {
      uses_precompiled_ = false;
      const Outcome newer = attempt(object, "-std=c++20");
      if (newer.has_succeeded) return Outcome{true, repairs.warnings} + newer;
    }
    return {false, with_likely_causes(unrepaired(first.complaints, last.complaints), is_cuda())};
  }

 private:
  Sources sources() const { return {overlay_, options_.compile_options}; }

  /// Clang stops at its 20th error, before it has seen all that the emulator lacks.
  Complaints with_no_limit(const Complaints& complaints, const std::string& object) {
    const auto is_last = [](const Complaint& c) { return contains(c.message, "too many errors"); };
    if (std::none_of(complaints.begin(), complaints.end(), is_last)) return complaints;
    return attempt(object, kStandard, {"-ferror-limit=0"}).complaints;
  }

  /// The complaints that go away if warpSize is a constant, reworded; with the other errors.
  Complaints errors_of_warp_size(const Complaints& complaints, const std::string& object) {
    const auto counts = [](const Complaint& c) {
      return c.is_error || contains(c.shown, "[-Wgnu-folding-constant]");
    };
    if (std::none_of(complaints.begin(), complaints.end(), counts) ||
        !sources().mention("warpSize"))
      return {};
    const bool used_precompiled = std::exchange(uses_precompiled_, false);
    const Complaints others = attempt(object, kStandard, {"-DWBW_CONSTANT_WARP_SIZE"}).complaints;
    uses_precompiled_ = used_precompiled;
    Outcome errors{false, {}};
    for (const Complaint& one : complaints) {
      const auto is_same = [&](const Complaint& other) {
        return other.message == one.message && other.place.line == one.place.line;
      };
      if (!counts(one) || !is_users(one.place) ||
          std::any_of(others.begin(), others.end(), is_same))
        continue;
      errors.complaints.push_back(
          sources().complain(true, one.place,
                             "this needs a constant, and warpSize is not one: its value is known "
                             "only when the kernel runs"));
      add_note(errors.complaints.back(), "define your own, as in constexpr int kWarpSize = 32;");
    }
    if (errors.complaints.empty()) return {};
    fs::remove(object);
    return (errors + Outcome{false, others}).complaints;
  }

  /// To nvcc, two functions that differ only in their side are the same one.
  Complaints overloads_on_side(const Command& host_pass, const Sources& text) {
    if (!may_overload_on_side(text)) return {};
    const std::string no_sides = scratch_.file_with(
        "#undef __host__\n#undef __device__\n#define __host__\n#define __device__\n", ".h");
    Complaints errors;
    for (const Complaint& error : clang(host_pass + Command{"-include", no_sides, "-ferror-limit=0",
                                                            "-fsyntax-only", source_})
                                      .complaints) {
      if (kind_of(error) != ErrorKind::Redefinition || error.notes.empty() ||
          !is_users(error.notes[0].place))
        continue;
      errors.push_back(text.complain(
          true, error.place,
          concat("this function is defined on line ", error.notes[0].place.line,
                 " already; nvcc does not tell functions apart by __host__ and __device__")));
      add_note(
          errors.back(),
          "rename one, or write one __host__ __device__ function with #ifdef __CUDA_ARCH__ inside");
    }
    return errors;
  }

  Complaint explain_back_end(const Complaint& error) const {
    if (contains(error.message, "asm") || contains(error.message, "constraint")) return error;
    const std::string what = contains(error.message, "ti3")
                                 ? "division of 128-bit integers"
                                 : "some of the device code in " + source_;
    return unsupported({source_}, "the emulator does not support " + what,
                       options_.accepts_removed);
  }

  bool is_cuda() const { return !is_among(extension_, {".c", ".cpp", ".cc", ".cxx"}); }

  // A macro or an option of the language could change what the headers mean.
  bool may_use_precompiled() const {
    if (options_.has_fast_host) return false;
    const auto is_warning = [](const std::string& option) {
      return option == "-w" || (starts_with(option, "-W") && !starts_with(option, "-Wp,"));
    };
    const Command& given = options_.compile_options;
    return is_cuda() && std::all_of(given.begin(), given.end(), is_warning);
  }

  Outcome attempt(const std::string& object, const char* standard, const Command& more = {}) {
    common_ = options_of_any_pass(extension_ == ".c" ? "" : standard, options_.accepts_removed) +
              overlay_.options() + search_path(options_.include_folders) +
              options_.compile_options + libraries_ + more;
    if (!is_cuda())
      return clang(Command{"-x", extension_ == ".c" ? "c" : "c++"} + host_options(object));
    Outcome outcome = compile_cuda(object);
    // A precompiled header that is stale or missing is refused with an error that has no place.
    const auto has_no_place = [](const Complaint& c) { return c.is_error && c.place.line == 0; };
    if (std::any_of(outcome.complaints.begin(), outcome.complaints.end(), has_no_place) &&
        std::exchange(uses_precompiled_, false)) {
      outcome = compile_cuda(object);
    }
    return outcome;
  }

  Outcome clang(const Command& arguments) { return run_clang(arguments, scratch_); }

  Command host_mode() const {
    return options_.has_fast_host ? Command{"-O2"} : host_checks(scratch_);
  }

  Command host_options(const std::string& object) const {
    Command command =
        common_ + words_of(kLikeOtherHosts) + host_mode() +
        Command{"-gdwarf-4", "-gline-tables-only", "-fPIC", "-c", source_, "-o", object};
    if (options_.dependency_file.empty()) return command;
    return command + Command{"-MD", "-MF", options_.dependency_file, "-MQ", object};
  }

  Outcome compile_cuda(const std::string& object) {
    const auto cuda = [&](Pass pass) {
      const Command header =
          uses_precompiled_
              ? Command{"-include-pch", precompiled_header(pass, options_.accepts_removed)}
              : Command{"-include", "cuda_runtime.h"};
      return options_of(pass, options_.machine, !options_.has_fast_host) + header;
    };
    const std::string ir = scratch_.file(".ll");
    const auto device = clang(cuda(Pass::Device) + common_ +
                              Command{"-g", "-fident", "-S", "-emit-llvm", source_, "-o", ir});
    // Each pass sees the errors of its own side, and the user should get them all at once.
    if (!device.has_succeeded)
      return device + clang(cuda(Pass::Host) + common_ + Command{"-fsyntax-only", source_});

    // The rest runs side by side, so the host's object gets its PTX afterwards.
    const std::string front_end = read_bytes(ir);
    const DeviceIr code = prepare_device_ir(front_end);
    auto describing = std::async(std::launch::async, [&] { return describe_variables(front_end); });
    auto hosting = std::async(std::launch::async, [&] {
      const Command command = cuda(Pass::Host) + host_options(object) +
                              Command{"-Xclang", "-fcuda-include-gpubinary", "-Xclang",
                                      scratch_.file_with(kPlaceOfPtx, ".ptx")};
      return has_stand_ins(code.plain) ? compile_with_stand_ins(command, code.plain, object)
                                       : clang(command);
    });
    const bool is_long = has_long_function(code.plain);
    auto optimising = std::async(std::launch::async, [&] {
      return optimise(code.plain, words_of(kBackEnd) + (is_long ? limits_on_formulas() : Command{}),
                      scratch_);
    });
    const std::string marked = is_long ? with_calls_spelled_out(code.marked) : code.marked;
    const std::string ptx = scratch_.file(".ptx");
    const auto lowered =
        clang(words_of(kBackEnd) + Command{"-O0", scratch_.file_with(marked, ".ll"), "-o", ptx});
    const Optimised optimised = optimising.get();
    const std::string variables = concat(cost::kVariablesMark, describing.get(), '\n');
    const std::string plain_ptx = lowered.has_succeeded ? read_bytes(ptx) : "";
    const Outcome judged = judge_as_nvcc(
        front_end, optimised.ptx.empty() ? plain_ptx : optimised.ptx, cuda(Pass::Host) + common_);
    Outcome all = judged + device + hosting.get();
    if (all.has_succeeded && !lowered.has_succeeded)
      all = {false, {explain_back_end(lowered.complaints.at(0))}};
    if (!all.has_succeeded) {
      fs::remove(object);
      return all;
    }
    const std::string finished = finish_ptx(plain_ptx, code.managed_variables, code.clusters);
    embed(scratch_.file_with(finished + optimised.ptx + variables + '\0', ".ptx"), object);
    return all + Outcome{true, optimised.warnings};
  }

  Outcome judge_as_nvcc(const std::string& front_end, const std::string& ptx,
                        const Command& host_pass) {
    const Sources text = sources();
    const DebugInfo ir(front_end);
    Outcome all{true, {}};
    for (const Complaints& found :
         {check_sizes_in_brackets(text), check_host_constants(ir, text),
          check_device_code(ir, text), check_ptx(ptx, !options_.accepts_removed, ir, text),
          overloads_on_side(host_pass, text)}) {
      const auto is_error = [](const Complaint& one) { return one.is_error; };
      all = all + Outcome{std::none_of(found.begin(), found.end(), is_error), found};
    }
    std::stable_sort(
        all.complaints.begin(), all.complaints.end(), [](const Complaint& a, const Complaint& b) {
          return std::tie(a.place.file, a.place.line) < std::tie(b.place.file, b.place.line);
        });
    return all;
  }

  Outcome compile_with_stand_ins(const Command& command, const std::string& device_ir,
                                 const std::string& object) {
    const std::string ir = scratch_.file(".ll");
    auto front_end =
        clang(command + words_of("-S -emit-llvm -Xclang -disable-llvm-passes -o") + Command{ir});
    if (!front_end.has_succeeded) return front_end;
    write_quickly(ir, prepare_stand_ins(read_bytes(ir), device_ir, options_.accepts_removed));
    auto back_end = clang(Command{"-O0"} + host_mode() +
                          Command{"-gdwarf-4", "-fPIC", "-c", "-x", "ir", ir, "-o", object});
    return back_end.has_succeeded ? front_end : back_end;
  }

  const Options& options_;
  Scratch& scratch_;
  const std::string& source_;
  std::string extension_;
  Overlay overlay_;
  bool uses_precompiled_;
  Command libraries_;
  Command common_;
};

Command link_command(const Command& objects, const Options& options) {
  const std::string folder = fs::path(kRuntimeLibrary).parent_path();
  const Command sanitizer =
      kSanitizerRuntime[0] != '\0'
          ? Command{"-Wl,--no-as-needed,--wrap=clock_gettime", kSanitizerRuntime}
          : Command{};
  return sanitizer + objects + options.link_inputs +
         Command{"-Wl,--no-as-needed", kRuntimeLibrary, "-Xlinker", "-rpath", "-Xlinker", folder} +
         Command{"-pthread", "-o", options.output};
}

}  // namespace

void precompile_headers() {
  fs::create_directories(kPrecompiledFolder);
  Scratch scratch;
  // Clang checks this file whenever the result is used, so it has to stay.
  const std::string source = std::string(kPrecompiledFolder) + "/headers.cu";
  write_quickly(source, "#include <cuda_runtime.h>\n");
  for (const Pass pass : {Pass::Device, Pass::Host}) {
    for (const bool accepts_removed : {false, true}) {
      // The driver knows no precompiled CUDA, so the last action given to the front end decides.
      run_clang(options_of(pass, Options().machine) +
                    options_of_any_pass(kStandard, accepts_removed) + search_path({}) +
                    Command{"-S", "-emit-llvm", "-Xclang", "-emit-pch", source, "-o",
                            precompiled_header(pass, accepts_removed)},
                scratch);
    }
  }
}

bool build(const Options& options) {
  Scratch scratch;
  Outcome all{true, {}};
  Command objects;
  for (const std::string& source : options.sources) {
    objects.push_back(options.links ? scratch.file(".o") : options.output);
    all = all + Compilation(options, scratch, source).run(objects.back());
  }
  if (options.links && all.has_succeeded)
    all = all + run_clang(link_command(objects, options), scratch);
  report(in_users_terms(all.complaints), options.diagnostics_file);
  return all.has_succeeded;
}

}  // namespace wbw::compiler
