# The emulator: its compiler driver wbw-cc, and the runtime library that programs link with.

option(WBW_SANITIZE "Build the emulator with AddressSanitizer and UndefinedBehaviorSanitizer (GCC)" OFF)

set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated")
include(cmake/EmbeddedData.cmake)
include(cmake/EmulatedExecutable.cmake)

# Students wait for this build, which takes GCC two thirds longer than the Clang that kernels need
# anyway. Only this folder changes compiler, since instructors' tests may rely on GCC. CMake still
# writes GCC's commands, so both must be the system's, with no flags of the user's.
set(can_change_compiler OFF)
if("${CMAKE_CXX_COMPILER} ${WBW_CLANG}" MATCHES "^/usr/bin/.* /usr/bin/" AND PROJECT_IS_TOP_LEVEL
   AND NOT CMAKE_CXX_FLAGS AND NOT CMAKE_INTERPROCEDURAL_OPTIMIZATION)
  set(can_change_compiler ON)
endif()
option(WBW_BUILT_BY_CLANG "Build the emulator itself with WBW_CLANG, in place of GCC" ${can_change_compiler})
if(WBW_BUILT_BY_CLANG AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT WBW_SANITIZE)
  set(CMAKE_CXX_COMPILER "${WBW_CLANG}")
  # Not every loop vectorises everywhere, and newer versions object to GCC 12's own library.
  add_compile_options(-Wno-pass-failed -Wno-deprecated-declarations)
endif()

wbw_require_encoding()
add_library(wbw_settings INTERFACE)
target_compile_features(wbw_settings INTERFACE cxx_std_17)
target_include_directories(wbw_settings INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}" include "${generated}")
target_link_libraries(wbw_settings INTERFACE wbw_common wbw_encoding)
set(sanitizer_runtime "")
if(WBW_SANITIZE)
  # A program may pass any number for one of the API's enums, and must get an error code.
  set(sanitizers -fsanitize=address,undefined -fno-sanitize=enum -fno-sanitize-recover=all)
  target_compile_options(wbw_settings INTERFACE ${sanitizers} -g1)
  target_link_options(wbw_settings INTERFACE ${sanitizers})
  # Programs are compiled by Clang, uninstrumented, and must load this before anything else.
  execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=libasan.so
                  OUTPUT_VARIABLE sanitizer_runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()

function(_wbw_library target)
  add_library(${target} ${ARGN})
  set_target_properties(${target} PROPERTIES
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  target_compile_options(${target} PRIVATE -O0 -g0 -ffp-contract=off -fno-math-errno)
  target_compile_definitions(${target} PRIVATE WBW_BUILDING_RUNTIME)
  target_link_libraries(${target} PUBLIC wbw_settings)
  wbw_warnings(${target})
endfunction()

# One library for each folder, and for those that go WITH it. Students wait for this build, so a
# folder is compiled as a few large files, and only code that runs for every instruction is
# optimised hard. Tools that read compile_commands.json need each file on its own.
function(wbw_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "WARM;HOT;WITH" "")
  set(patterns ${arg_WITH} ${name})
  list(TRANSFORM patterns REPLACE ".+" "emulator/\\0/*.cpp;emulator/\\0/*/*.cpp")
  course_glob(sources ${patterns})
  list(TRANSFORM sources REPLACE "^emulator/" "")
  list(FILTER sources EXCLUDE REGEX "/(main|machine)[.]cpp$")
  _wbw_library(wbw_${name}_objects OBJECT)

  set(parts)
  foreach(source IN LISTS sources)
    set(level O0)
    if(arg_HOT AND source MATCHES "/(${arg_HOT})[./]")
      set(level O2)
    elseif(arg_WARM AND source MATCHES "/(${arg_WARM})[./]")
      set(level O1)
    endif()
    string(REGEX MATCH "/.*/" subfolder "${source}")
    if(NOT level STREQUAL O2) # Most of their time goes on the same templates.
      set(subfolder "")
    endif()
    string(MAKE_C_IDENTIFIER "${name}${subfolder}_${level}" part)
    set(file "${source}")
    if(NOT CMAKE_EXPORT_COMPILE_COMMANDS)
      set(file "${generated}/${part}.cpp")
      list(APPEND parts ${part})
      string(APPEND text_of_${part} "#include \"${source}\"\n")
    endif()
    target_sources(wbw_${name}_objects PRIVATE "${file}")
    set_source_files_properties("${file}" PROPERTIES COMPILE_OPTIONS "-${level};-ftree-vectorize")
  endforeach()
  list(REMOVE_DUPLICATES parts)
  foreach(part IN LISTS parts)
    _wbw_write_if_changed("${generated}/${part}.cpp" "${text_of_${part}}")
  endforeach()
endfunction()

# Both wbw-cc and the runtime read machine files.
_wbw_library(wbw_machine STATIC runtime/machine.cpp)
course_link(wbw_machine PRIVATE tomlplusplus)

wbw_module(os HOT host)
wbw_module(ptx WARM "[a-z_]+")
wbw_module(core WARM "[a-z_]+" HOT "operations|execute")
wbw_module(checks HOT "races|stamps|ordering|counters|footprint|faults|work|writers|pitch")
wbw_module(cost)
wbw_module(estimate WARM "[a-z_]+")
# Together, so that the JSON library is compiled once.
wbw_module(runtime WITH report WARM transfer)
course_link(wbw_runtime_objects PRIVATE json)
wbw_module(compiler)
course_link(wbw_compiler_objects PUBLIC pugixml)
target_link_libraries(wbw_compiler_objects PUBLIC wbw_machine)

add_library(wbw_runtime SHARED)
target_link_libraries(wbw_runtime PRIVATE
  wbw_runtime_objects wbw_checks_objects wbw_core_objects wbw_ptx_objects
  wbw_cost_objects wbw_estimate_objects wbw_os_objects wbw_machine ${CMAKE_DL_LIBS} -pthread)
target_include_directories(wbw_runtime SYSTEM INTERFACE include)
target_compile_features(wbw_runtime INTERFACE cxx_std_17)
if(WBW_SANITIZE)
  target_link_options(wbw_runtime INTERFACE ${sanitizers})
endif()

# Clang lists its own folders of headers, each on a line that begins with a blank.
execute_process(COMMAND "${CMAKE_COMMAND}" -E env --unset=CPATH --unset=CPLUS_INCLUDE_PATH
                        "${WBW_CLANG}" -E -Wp,-v -x c++ /dev/null
                OUTPUT_QUIET ERROR_VARIABLE search_list COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "\n /[^\n]*" library_folders "${search_list}")
string(REGEX REPLACE ";?\n " "\n" library_folders "${library_folders}")
add_library(wbw_library_files STATIC library_files.cpp)
set_target_properties(wbw_library_files PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
target_include_directories(wbw_library_files PRIVATE "${generated}")
target_compile_options(wbw_library_files PRIVATE -O0)
target_link_libraries(wbw_library_files PRIVATE wbw_common)
target_link_libraries(wbw_settings INTERFACE wbw_library_files)
wbw_warnings(wbw_library_files)

file(GENERATE OUTPUT "${generated}/installation.hpp" CONTENT "#pragma once
namespace wbw::compiler {
constexpr const char* kClang = R\"path(${WBW_CLANG})path\";
constexpr const char* kIncludeFolder = R\"path(${CMAKE_CURRENT_SOURCE_DIR}/include)path\";
constexpr const char* kLibraryFolders = R\"path(${CMAKE_CURRENT_SOURCE_DIR}/include
${COURSE_ROOT}/support/include
/usr/include${library_folders})path\";
constexpr const char* kCcclScript = R\"path(${COURSE_ROOT}/setup/cccl.sh)path\";
constexpr const char* kPrecompiledFolder = R\"path(${CMAKE_CURRENT_BINARY_DIR}/precompiled)path\";
constexpr const char* kRuntimeLibrary = R\"path($<TARGET_FILE:wbw_runtime>)path\";
constexpr const char* kSanitizerRuntime = R\"path(${sanitizer_runtime})path\";
}
")
add_executable(wbw-cc compiler/main.cpp)
target_link_libraries(wbw-cc PRIVATE wbw_compiler_objects wbw_ptx_objects -pthread)
add_dependencies(wbw-cc wbw_runtime)
wbw_warnings(wbw-cc)

file(GLOB_RECURSE headers CONFIGURE_DEPENDS "${glob_root}/include/*")
set_target_properties(wbw-cc PROPERTIES LINK_DEPENDS "${headers}")
add_custom_command(TARGET wbw-cc POST_BUILD COMMAND wbw-cc --precompile VERBATIM)
