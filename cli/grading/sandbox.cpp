#include "grading/sandbox.hpp"

#include <algorithm>
#include <set>

#include "base/process.hpp"
#include "common/error.hpp"

namespace cli {
namespace {

// What a sandbox shows of the machine's files, each at its usual path.
struct View {
  /// Folders of installed software.
  Strings system{"/usr",
                 "/bin",
                 "/lib",
                 "/lib32",
                 "/lib64",
                 "/etc/alternatives",
                 "/etc/ld.so.cache",
                 "/etc/debian_version",
                 "/etc/lsb-release"};
  Strings hidden;   ///< Left out, though they may lie in one of those.
  Strings options;  ///< For bubblewrap: more to show, though it may lie in a hidden folder.
};

bool lies_in(const Strings& folders, const std::string& path) {
  return std::any_of(folders.begin(), folders.end(),
                     [&](const auto& folder) { return starts_with(path, folder + '/'); });
}

// Starts a command in a sandbox with this view, no network and no other process.
Strings bubblewrap_command(const View& view) {
  Strings command{"bwrap",   "--unshare-all", "--unshare-user",    "--uid",  "65534",
                  "--gid",   "65534",         "--cap-drop",        "ALL",    "--hostname",
                  "sandbox", "--new-session", "--die-with-parent", "--proc", "/proc",
                  "--dev",   "/dev",          "--tmpfs",           "/tmp"};
  const auto add = [&](const Strings& more) {
    command.insert(command.end(), more.begin(), more.end());
  };
  if (contains(run_captured({{"bwrap", "--help"}}).output, "--disable-userns"))
    add({"--disable-userns"});
  for (const auto& path : view.system) {
    add(fs::is_symlink(path) ? Strings{"--symlink", fs::read_symlink(path), path}
                             : Strings{"--ro-bind-try", path, path});
  }
  Strings read_only{"/proc", "/dev", "/"};
  for (const auto& path : view.hidden) {
    if (!lies_in(view.system, path) || lies_in(view.hidden, path)) continue;
    if (fs::is_directory(path)) {
      add({"--tmpfs", path});
      read_only.push_back(path);
    } else if (fs::exists(path)) {
      add({"--ro-bind", "/dev/null", path});
    }
  }
  add(view.options);
  for (const auto& path : read_only) add({"--remount-ro", path});
  add({"--"});
  return command;
}

fs::path cached_path(const Build& build, const std::string& variable) {
  for (const auto& line : split_lines(read_text(build.folder() / "CMakeCache.txt"))) {
    if (starts_with(line, variable + ':')) return line.substr(line.find('=') + 1);
  }
  return {};
}

View view_for(const Confinement& confinement, const Build& build) {
  View view;
  // Compilers from conda or in /opt need the whole of their installation.
  for (const char* variable : {"WBW_CLANG", "CMAKE_CXX_COMPILER"}) {
    const fs::path compiler = cached_path(build, variable);
    if (!compiler.is_absolute()) continue;
    const fs::path prefix = fs::weakly_canonical(compiler).parent_path().parent_path();
    if (!lies_in(view.system, prefix / "") && prefix.has_relative_path())
      view.system.push_back(prefix);
  }
  auto secrets = confinement.secrets;
  secrets.insert(secrets.end(), {build.root(), build.folder()});
  for (const auto& exercise : build.course().exercises()) {
    if (exercise.lab) secrets.push_back(exercise.lab->folder);
  }
  for (const auto& secret : secrets) view.hidden.push_back(fs::weakly_canonical(secret));

  view.options = {"--symlink", "/tmp", cached_path(build, "CMAKE_HOME_DIRECTORY") / "pictures"};
  auto needed = kit_ingredients(build);
  needed.push_back(build.folder() / "emulator/precompiled");
  // The compiler asks this script where Thrust, CUB and libcu++ are.
  needed.push_back(cached_path(build, "CMAKE_HOME_DIRECTORY") / "setup/cccl.sh");
  if (const Finished cccl = run_captured({{"bash", needed.back(), "--find"}}); cccl.status == 0) {
    needed.emplace_back(trim(cccl.output));
    view.options.insert(view.options.end(), {"--setenv", "WBW_CCCL", needed.back()});
  }
  for (const auto& path : needed) {
    if (lies_in(view.system, path) && !lies_in(view.hidden, path)) continue;
    view.options.insert(view.options.end(), {"--ro-bind-try", path, path});
  }
  view.options.emplace_back("@STEP@");
  return view;
}

}  // namespace

void require_confinement(const Confinement& confinement) {
  if (!confinement.sandboxed) return;
  const std::string remedy =
      "\nStudents' code is not run without one. docs/instructors.md, under \"The sandbox\", has "
      "the usual remedies.\nIn a throw-away container or virtual machine, --no-sandbox does "
      "without.";
  if (!is_installed("bwrap")) {
    throw Error("no sandbox can start, because bubblewrap is not installed." + remedy);
  }
  Strings command = bubblewrap_command({});
  command.emplace_back("/bin/true");
  const Finished trial = run_captured({command, {}, "/"});
  if (trial.status == 0) return;
  throw Error(
      concat("no sandbox can start on this machine:\n", trim_end(indent(trial.output, 2)), remedy));
}

std::vector<fs::path> kit_ingredients(const Build& build) {
  std::set<fs::path> found{cached_path(build, "CMAKE_HOME_DIRECTORY") / "emulator/include"};
  for (const char* recipe : {"compile_cu", "compile_cpp", "link_test"}) {
    const Strings lines = split_lines(read_text(build.kit() / recipe));
    for (std::size_t i = 1; i < lines.size(); ++i) {
      const fs::path path = (fs::path(lines[0]) / lines[i]).lexically_normal();
      if (starts_with(lines[i], "-I")) {
        found.insert(lines[i].substr(2));
      } else if (path.is_absolute() && fs::is_regular_file(path)) {
        found.insert(path);
      }
    }
  }
  return {found.begin(), found.end()};
}

void confine(const Confinement& confinement, const Build& build, const fs::path& kit) {
  const Strings command =
      confinement.sandboxed ? bubblewrap_command(view_for(confinement, build)) : Strings{};
  write_file(kit / "sandbox", record_text({{"bubblewrap", join(command, "\n")},
                                           {"megabytes", concat(confinement.megabytes)},
                                           {"user", confinement.user}}));
}

}  // namespace cli
