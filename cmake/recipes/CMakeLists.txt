# CMake builds an empty answer here in the ordinary way, and the runner writes down each command as
# a recipe. It replays the recipes for real answers, of which there may be any number, in
# any state of repair, without configuring again.

set(CMAKE_LINK_DEPENDS_USE_LINKER OFF)
file(WRITE "${COURSE_KIT}/backend" "${COURSE_ACTIVE_BACKEND}\n")

function(_course_record target property recipe)
  set_property(TARGET ${target} PROPERTY ${property}
    "${COURSE_KIT}/course-runner" record "${COURSE_KIT}/${recipe}")
  add_dependencies(${target} course-runner)
endfunction()

add_executable(recipe_program empty_main.cpp)
target_link_libraries(recipe_program PRIVATE course_support course_cuda_runtime)
_course_record(recipe_program CXX_LINKER_LAUNCHER link_program)

add_executable(recipe_test empty.cpp)
target_link_libraries(recipe_test PRIVATE grading course_support course_cuda_runtime)
_course_record(recipe_test CXX_LINKER_LAUNCHER link_test)

if(COURSE_ACTIVE_BACKEND STREQUAL "gpu")
  file(WRITE "${COURSE_KIT}/architecture" "0${COURSE_GPU_ARCHITECTURE}\n")
  add_library(recipe_compile OBJECT empty.cu empty.cpp)
  target_link_libraries(recipe_compile PRIVATE course_support course_cuda_runtime)
  target_compile_options(recipe_compile PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-fno-lto>")
  _course_record(recipe_compile CUDA_COMPILER_LAUNCHER compile_cu)
  _course_record(recipe_compile CXX_COMPILER_LAUNCHER compile_cpp)
  set(compiler recipe_compile)
else()
  # The empty first line says that the command runs in any folder.
  string(JOIN "\n" recipe "\n$<TARGET_FILE:wbw-cc>" -c @SOURCE@ -o @OUTPUT@ -MF @DEPFILE@ -Wall
         --diagnostics @OUTPUT@.diagnostics "-I${COURSE_ROOT}/support/include\n")
  file(GENERATE OUTPUT "${COURSE_KIT}/compile_cu" CONTENT "${recipe}")
  file(GENERATE OUTPUT "${COURSE_KIT}/compile_cpp" CONTENT "${recipe}")
  set(compiler wbw-cc)
  # Each save is linked with its tests, which gold does in a third of the time.
  include(CheckLinkerFlag)
  check_linker_flag(CXX -fuse-ld=gold COURSE_HAS_GOLD)
  if(COURSE_HAS_GOLD)
    target_link_options(recipe_test PRIVATE -fuse-ld=gold)
  endif()
endif()

add_custom_target(course_program_kit)
add_dependencies(course_program_kit ${compiler} recipe_program)
add_custom_target(course_grading_kit)
add_dependencies(course_grading_kit ${compiler} recipe_test)

# These headers take longer to compile than most test files, which therefore share them precompiled.
add_library(grading_headers OBJECT empty.cpp)
target_precompile_headers(grading_headers PRIVATE <grading/grading.hpp> <algorithm> <cmath>)

function(course_compile_as_grading_test target)
  target_link_libraries(${target} PRIVATE grading course_support course_cuda_runtime)
  wbw_warnings(${target})
  if(NOT target STREQUAL "grading_headers" AND NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
    target_precompile_headers(${target} REUSE_FROM grading_headers)
  endif()
endfunction()
course_compile_as_grading_test(grading_headers)

# For an instructor's private tests, which lie outside the course.
add_library(recipe_private_tests OBJECT EXCLUDE_FROM_ALL empty.cpp)
target_link_libraries(recipe_private_tests PRIVATE grading course_support course_cuda_runtime)
_course_record(recipe_private_tests CXX_COMPILER_LAUNCHER compile_tests)
