#!/usr/bin/python3
"""Usage: .ci/same_verdicts.py WBW_CC [TEXT...]

Compiles every case, example, starter and answer with wbw-cc and with nvcc, and fails where one
accepts what the other refuses. With TEXT, only those whose names hold one.

Most of a compile goes on headers, so programs share one, each in a namespace of its own and after
exactly the headers that it includes. Only success is shared: a refusal is always of a program alone.
"""
import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
NVCC = os.environ.get("CUDACXX") or shutil.which("nvcc") or "/usr/local/cuda/bin/nvcc"
NVCC_FLAGS = ["-std=c++17", "-arch=sm_90", "--expt-relaxed-constexpr", "--extended-lambda"]
ONLY_HOPPER = "-gencode=arch=compute_90a,code=sm_90a"
# Unoptimised, nvcc can only refuse more, and a refusal is checked again without these.
QUICKLY = ["-Xcicc", "-O0", "-Xptxas", "-O0", "-Xcompiler", "-fsyntax-only"]
MOST_IN_A_BATCH = 60
ALWAYS_INCLUDED = {"cuda_runtime.h", "cmath", "cstdlib", "initializer_list", "limits", "math.h", "stdlib.h",
                   "string.h", "time.h", "type_traits", "utility"}
INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*([<"])([^>"]*)[>"].*$', re.M)


@dataclass(eq=False)
class Program:
    name: str
    text: str
    folders: list  # Of its own headers.
    is_one_of_several: bool = False
    is_meant_to_fail: bool = False

    def parts(self):
        """Its libraries' headers, and its text with its own headers in place."""
        headers, seen = set(), set()

        def expand(found):
            own = [folder / found[2] for folder in self.folders if (folder / found[2]).is_file()]
            if not own:
                headers.add(found[2])
            if not own or own[0] in seen:
                return ""
            seen.add(own[0])
            return INCLUDE.sub(expand, read(own[0]).replace("#pragma once", ""))

        text = INCLUDE.sub(expand, self.text)
        if "course/check.hpp" in headers:
            check = read(ROOT / "support/include/course/check.hpp")
            headers |= {found[2] for found in INCLUDE.finditer(check)}
        return frozenset(headers - ALWAYS_INCLUDED), text


def read(path):
    return path.read_text(encoding="latin-1")


def cases():
    for path in sorted((ROOT / "tests/emulator/cases").glob("*/**/*.cu")):
        name = path.relative_to(ROOT / "tests/emulator/cases")
        # One is about nvcc on Windows, and the others need more than a compiler.
        if not {"saved_on_windows", "libraries"} & set(name.parts):
            is_relocatable = len(name.parts) > 2 or "// nvcc: -rdc=true" in read(path)
            yield Program(str(name), read(path), [path.parent], is_relocatable,
                          name.parts[0] in ("legacy", "refused"))


def course_files():
    tops = ("chapters", "solutions", "starter")
    for path in sorted(path for top in tops for path in ROOT.glob(f"{top}/**/*.cu")):
        name = path.relative_to(ROOT)
        chapter = next(part for part in name.parts if part[0].isdigit())
        yield Program(str(name), read(path), [path.parent, ROOT / "chapters" / chapter / "exercises"],
                      name.parts[-3] == "examples")


def wrong_answers():
    for path in sorted(ROOT.glob("solutions/*/*.wrong.toml")):
        exercise = path.name.split(".")[0]
        for wrong in tomllib.loads(path.read_text())["wrong"]:
            model = wrong.get("from", exercise)
            text = read(next(ROOT.glob(f"solutions/*/{model}.cu"))).replace(model, exercise)
            text = wrong.get("answer", text)
            for edit in wrong.get("edits", []):
                if edit.get("file", exercise + ".cu") == exercise + ".cu":
                    text = text.replace(edit["find"], edit["replace"])
            yield Program(f"wrong/{exercise}/{wrong['name']}", text,
                          [path.parent, ROOT / "chapters" / path.parent.name / "exercises"],
                          is_meant_to_fail=wrong.get("status") == "compile-error")


def needs_hopper(program):
    return "sm_90a" in program.parts()[1]


def for_its_card(command, program):
    """Only where it is asked for, since that architecture also allows more static shared memory."""
    is_for_hopper = needs_hopper(program)
    return [ONLY_HOPPER if is_for_hopper and word == "-arch=sm_90" else word for word in command]


def errors_of(command, text, folders=()):
    """What the compiler says if it refuses the text, or None."""
    with tempfile.TemporaryDirectory() as work:
        Path(work, "main.cu").write_text(text, encoding="latin-1", errors="replace")
        search = [f"-I{folder}" for folder in [*folders, ROOT / "support/include"]]
        done = subprocess.run([*command, *search, "-c", "main.cu", "-o", "main.o"], cwd=work, text=True,
                              errors="replace", stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        return done.stdout or "It failed in silence." if done.returncode else None


def global_names():
    """A namespace would hide a clash with one of these."""
    headers = "".join(f"#include <{name}.h>\n" for name in ("math", "stdio", "stdlib", "string", "time"))
    text = subprocess.check_output(["gcc", "-E", "-D_GNU_SOURCE", "-"], input=headers, text=True)
    text += read(ROOT / "emulator/include/wbw/cuda/library.h")
    names = re.findall(r"(?:extern|WBW_DEVICE|WBW_ANYWHERE)\b[^;({]*?(\w+) ?\(", text)
    return re.compile("|".join([*names, r"(atomic[A-Z]|cuda[A-Z]|__|make_[a-z]+\d)\w*", "rsqrtf?"]))


def can_share(program, taken):
    text = re.sub(r"//.*", "", program.text)
    declared = re.findall(r"^\w[^=({;\n]*?(\w+) *[(=\[;]", text, re.M)
    code = re.search(r"^[^#\s]", text, re.M)
    has_late_header = code and any(found[1] == "<" for found in INCLUDE.finditer(text, code.start()))
    return not (program.is_meant_to_fail or program.is_one_of_several or has_late_header or
                needs_hopper(program) or
                any(taken.fullmatch(name) for name in declared) or
                re.search(r"^#\s*define[^\0]*^#\s*include *<", text, re.M))


def batches(programs):
    """In each, a program includes all the headers that those before it do."""
    made = []
    for program in sorted(programs, key=lambda program: len(program.parts()[0])):
        headers = program.parts()[0]
        fitting = [batch for batch in made if len(batch[1]) < MOST_IN_A_BATCH and batch[0] <= headers]
        if not fitting:
            made.append([headers, []])
        batch = max(fitting or made[-1:], key=lambda batch: len(batch[0]))
        batch[0] = headers
        batch[1].append(program)
    return [members for _, members in made]


def joined(batch):
    text = ""
    for number, program in enumerate(batch):
        headers, body = program.parts()
        text += "".join(f"#include <{header}>\n" for header in sorted(headers))
        text += f"namespace program_{number}_ {{\n{body}\n}}\n"
        text += "".join(f"#undef {name}\n" for name in re.findall(r"#\s*define\s+(\w+)", body))
    return text


def refusals(compiler, batch):
    """What the compiler says of each program that it refuses."""
    command, shared_flags, linking_flag = compiler
    if len(batch) <= 1:
        said = {one: errors_of(for_its_card(command, one) + [linking_flag] * one.is_one_of_several,
                               one.text, one.folders)
                for one in batch}
        return {one: errors for one, errors in said.items() if errors}
    text = joined(batch)
    errors = errors_of(command + shared_flags, text)
    if not errors:
        return {}
    starts = [text.count("\n", 0, found.start()) for found in re.finditer(r"namespace program_\d+_", text)]
    blamed = {batch[sum(start < line for start in starts) - 1] for line in lines_in(errors)}
    parts = [[one] for one in blamed] + [[one for one in batch if one not in blamed]]
    if not blamed:
        parts = [batch[:len(batch) // 2], batch[len(batch) // 2:]]
    return {one: said for part in parts for one, said in refusals(compiler, part).items()}


def lines_in(errors):
    return {int(line) for line in re.findall(r"^main\.cu[(:](\d+)[\d:)]* error", errors, re.M)}


def marks_let_pass(program, errors):
    """The lines of a case in refused/ that are marked, and to which nvcc has no objection."""
    lines = program.text.split("\n")
    marked = {number for number, line in enumerate(lines, 1) if "// <- " in line}
    # nvcc has several stages, and stops after the first that fails.
    while errors and marked & lines_in(errors):
        for number in marked & lines_in(errors):
            lines[number - 1] = ""
        marked -= lines_in(errors)
        errors = marked and errors_of([NVCC, "-w", *NVCC_FLAGS], "\n".join(lines))
    # The last stages name no line of the source.
    found = set(re.findall(r"^ptxas.*line \d+;|^ptxas (?:error|fatal).*|.*: Error: .*", errors or "", re.M))
    return sorted(marked) if len(found) < len(marked) else []


def main():
    compilers = {"wbw-cc": ([str(Path(sys.argv[1]).resolve())], [], "--accept-removed"),
                 "nvcc": ([NVCC, "-w", *NVCC_FLAGS], QUICKLY, "-rdc=true")}
    wanted = sys.argv[2:] or [""]
    programs = [one for one in [*cases(), *course_files(), *wrong_answers()]
                if any(text in one.name for text in wanted)]
    taken = global_names()
    sharing = [one for one in programs if can_share(one, taken)]
    work = batches(sharing) + [[one] for one in programs if one not in sharing]

    def faults_in(batch):
        ours, theirs = (refusals(compiler, batch) for compiler in compilers.values())
        faults = [f"{one.name}: only {'wbw-cc' if one in ours else 'nvcc'} refuses it.\n"
                  + (ours | theirs)[one]
                  for one in batch if (one in ours) != (one in theirs)]
        for one in theirs:
            if one.name.startswith("refused/") and (lines := marks_let_pass(one, theirs[one])):
                faults.append(f"{one.name}: nvcc does not refuse all of the lines {lines}.")
        return faults, len(theirs)

    with ThreadPoolExecutor(int(os.environ.get("COURSE_JOBS", os.cpu_count()))) as pool:
        results = list(pool.map(faults_in, work))
    faults = [fault for found, _ in results for fault in found]
    print(*faults, sep="\n")
    refused = sum(count for _, count in results)
    print(f"{len(programs)} programs in {len(work)} batches; nvcc refuses {refused}; {len(faults)} differ.")
    return 1 if faults or not programs else 0


if __name__ == "__main__":
    sys.exit(main())
