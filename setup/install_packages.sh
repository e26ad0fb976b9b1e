#!/usr/bin/env bash
# Usage: install_packages.sh [--list] GROUP...    (find_missing has the groups)
# Installs what a group lacks on Debian and Ubuntu, asking first on a terminal. Where it cannot, it
# prints the command. It looks for programs and headers, so software from elsewhere counts too.
set -euo pipefail
exec >&2

missing=()
# What the build can download, or do without, if the distribution has no package for it.
optional=" ninja-build libtomlplusplus-dev libcli11-dev libdtl-dev libcsv-dev libmstch-dev doxygen-awesome-css "

has_program() { command -v "$1" >/dev/null; }
program() { has_program "$1" || missing+=("$2"); }

header() {
  local prefix prefixes
  IFS=: read -ra prefixes <<<"/usr:/usr/local:${CONDA_PREFIX:-/usr}:${CMAKE_PREFIX_PATH:-/usr}"
  for prefix in "${prefixes[@]}"; do
    if [[ -f $prefix/include/$1 ]]; then return; fi
  done
  missing+=("$2")
}

# Clang takes its C++ library from the newest GCC folder, even one that holds only the C parts, as
# on Ubuntu 22.04 with gcc-12 but g++-11.
clang_standard_library() {
  local newest
  newest=$(printf '%s\n' /usr/lib/gcc/*-linux-gnu/*/crtbegin.o | sort -V | tail -n 1)
  [[ -f $newest ]] || return 0
  newest=${newest%/*}
  [[ -d /usr/include/c++/${newest##*/} ]] || missing+=("libstdc++-${newest##*/}-dev")
}

find_missing() {
  local group library
  missing=()
  for group in "$@"; do
    case $group in
      course)
        program "${CXX:-c++}" g++
        program cmake cmake
        # Plain CMake wants Make. Ninja is quicker, but is not worth asking for by itself.
        has_program make || { missing+=(make) && program ninja ninja-build; }
        program addr2line binutils
        has_program clang++ || compgen -G '/usr/bin/clang++-[0-9]*' >/dev/null || missing+=(clang)
        clang_standard_library
        header gtest/gtest.h libgtest-dev
        header png.h libpng-dev
        header CLI/CLI.hpp libcli11-dev
        header nlohmann/json.hpp nlohmann-json3-dev
        header toml++/toml.h libtomlplusplus-dev
        header pugixml.hpp libpugixml-dev
        header unicode/ucsdet.h libicu-dev
        header dtl/dtl.hpp libdtl-dev
        header cmark-gfm.h libcmark-gfm-dev
        header cmark-gfm-core-extensions.h libcmark-gfm-extensions-dev
        ;;
      grading)
        header archive.h libarchive-dev
        header csv.h libcsv-dev
        header openssl/sha.h libssl-dev
        header mstch/mstch.hpp libmstch-dev
        program bwrap bubblewrap
        program sim_text similarity-tester
        ;;
      docs)
        program doxygen doxygen
        [[ -d ${COURSE_DOXYGEN_THEME:-/usr/share/doxygen-awesome-css} ]] ||
          missing+=(doxygen-awesome-css)
        for library in lunr highlight.js; do
          [[ -d ${COURSE_JAVASCRIPT:-/usr/share/javascript}/$library ]] || missing+=("libjs-$library")
        done
        ;;
      notebook) program rsvg-convert librsvg2-bin ;;
      jupyter)
        for library in ipykernel nbclient nbconvert; do
          /usr/bin/python3 -c "import $library" 2>/dev/null || missing+=("python3-$library")
        done
        ;;
      container)
        program buildah buildah
        program jq jq
        program mmdebstrap mmdebstrap
        ;;
      lint)
        program git git
        program clang-format-14 clang-format-14
        program clang-tidy-14 clang-tidy-14
        program ninja ninja-build
        program shellcheck shellcheck
        program eslint eslint
        program flake8 flake8
        ;;
      browser)
        program chromium chromium
        program chromedriver chromium-driver
        program firefox-esr firefox-esr
        /usr/bin/python3 -c 'import selenium' 2>/dev/null || missing+=(python3-selenium)
        ;;
      blas) compgen -G '/usr/lib/*/libblas.so.3' >/dev/null || missing+=(libblas3) ;;
      libraries)
        header GL/glut.h freeglut3-dev
        program Xvfb xvfb
        compgen -G '/usr/lib/*/dri/swrast_dri.so' >/dev/null || missing+=(libgl1-mesa-dri)
        for library in numpy PIL; do
          /usr/bin/python3 -c "import $library" 2>/dev/null || missing+=("python3-${library,,}")
        done
        ;;
      compatibility) program jq jq ;;
      editor) program clangd-14 clangd-14 ;;
      properties) header rapidcheck.h librapidcheck-dev ;;
      clang19) program clang++-19 clang-19 ;;
      arm)
        program aarch64-linux-gnu-g++ g++-aarch64-linux-gnu
        program clang++-14 clang-14
        ;;
      fuzz)
        program clang++-14 clang-14
        compgen -G '/usr/lib/llvm-14/lib/clang/*/lib/linux/libclang_rt.fuzzer-*' >/dev/null ||
          missing+=(libclang-rt-14-dev)
        ;;
      *) echo "There is no group of packages called $group." && exit 2 ;;
    esac
  done
}

# Leaves out optional packages that this release does not have, once apt has its lists. Downloading
# their sources instead needs certificates.
drop_unavailable() {
  local package kept=()
  compgen -G '/var/lib/apt/lists/*_Packages*' >/dev/null || return 0
  for package in "${missing[@]}"; do
    if [[ $optional != *" $package "* ]] || apt-cache show "$package" >/dev/null 2>&1; then
      kept+=("$package")
    elif [[ ! -f /etc/ssl/certs/ca-certificates.crt && " ${kept[*]} " != *" ca-certificates "* ]]; then
      kept+=(ca-certificates)
    fi
  done
  missing=("${kept[@]}")
}

if [[ $1 == --list ]]; then
  find_missing "${@:2}"
  drop_unavailable
  echo "${missing[*]}"
  exit
fi

find_missing "$@"
((${#missing[@]})) || exit 0
if ! has_program apt-get; then
  # Other systems keep things in other places, so CMake has the last word on libraries.
  has_program cmake && has_program "${CXX:-c++}" && exit 0
  echo "Please install your system's equivalents of these Debian packages: ${missing[*]}"
  exit 2
fi
drop_unavailable
((${#missing[@]})) || exit 0

as_root=()
((EUID == 0)) || as_root=(sudo)
give_up() {
  echo "$1 To install them yourself:"
  echo "  ${as_root[*]:+sudo }apt-get update && ${as_root[*]:+sudo }apt-get install ${missing[*]}"
  exit 2
}

echo "The course needs these packages: ${missing[*]}"
if ((EUID != 0)) && ! has_program sudo; then give_up "Installing them takes an administrator."; fi
if [[ -t 0 && -t 2 ]]; then
  read -rp "Install them now with apt-get? [Y/n] " reply || reply=no
  [[ $reply == [yY]* || -z $reply ]] || give_up "Nothing was installed."
elif ((EUID != 0)) && ! sudo -n true 2>/dev/null; then
  give_up "There is no terminal on which sudo could ask for a password."
fi

apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=120)
"${apt[@]}" update </dev/null || echo "Some package lists are out of date; trying with them."
# The first round can itself bring a newer GCC folder, whose C++ library the second then adds.
for _ in 1 2; do
  drop_unavailable
  ((${#missing[@]})) || exit 0
  "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" </dev/null ||
    give_up "apt-get failed."
  find_missing "$@"
done
