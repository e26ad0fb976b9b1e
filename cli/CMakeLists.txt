# The course tool. The launcher builds this folder on its own, so that it starts quickly.
cmake_minimum_required(VERSION 3.22...4.1)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  project(WarpByWarpTool LANGUAGES CXX)
endif()
include(../cmake/Common.cmake)
include(../cmake/Dependencies.cmake)
if(NOT TARGET course_support)
  add_subdirectory(../common common)
  add_subdirectory(../support support)
endif()

wbw_require_encoding()
find_package(Threads REQUIRED)

# Someone waits for this build, and most of it would go on reading the same headers again. Tools
# that read compile_commands.json need each file on its own.
function(_course_tool_library name)
  list(TRANSFORM ARGN REPLACE "^cli/" "" OUTPUT_VARIABLE sources)
  add_library(${name} STATIC ${sources})
  wbw_warnings(${name})
  if(NOT CMAKE_EXPORT_COMPILE_COMMANDS)
    set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP rest)
    # These alone read toml++ and dtl, so another core can take them at little cost.
    list(FILTER sources INCLUDE REGEX "^(base|model)/")
    set_property(SOURCE ${sources} PROPERTY UNITY_GROUP model)
  endif()
endfunction()

course_glob(for_students "cli/*/*.cpp")
list(FILTER for_students EXCLUDE REGEX "^cli/(grading|lab)/")
course_glob(for_authors "cli/lessons/*.cpp" "cli/site/*.cpp" "cli/verify/*.cpp")
list(APPEND for_authors cli/commands/bench.cpp cli/commands/bench_estimates.cpp cli/commands/docs.cpp
     cli/commands/new_exercise.cpp cli/commands/notebook.cpp cli/commands/verify.cpp)
list(REMOVE_ITEM for_students ${for_authors})

_course_tool_library(course_cli ${for_students})
target_include_directories(course_cli PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(course_cli PUBLIC wbw_common wbw_encoding Threads::Threads)
course_link(course_cli PUBLIC ${COURSE_TOOL_LIBRARIES})

# course_cli calls this code, which therefore is linked whole. course-student has stand-ins for it.
add_library(course_lab_objects OBJECT lab/comparison.cpp lab/manifest.cpp lab/run_lab.cpp
            lab/verdict.cpp)
target_link_libraries(course_lab_objects PUBLIC course_cli)
wbw_warnings(course_lab_objects)
wbw_compile_as_one(course_lab_objects)
add_library(course_labs INTERFACE)
target_link_libraries(course_labs INTERFACE course_lab_objects $<TARGET_OBJECTS:course_lab_objects>)

_course_tool_library(course_authoring ${for_authors})
target_link_libraries(course_authoring PUBLIC course_labs course_support)

add_library(course_main OBJECT main.cpp)
target_link_libraries(course_main PUBLIC course_cli)
wbw_warnings(course_main)

# The first start builds only this, which lacks labs and the commands for authors.
add_executable(course-student handing_over.cpp)
target_compile_definitions(course-student PRIVATE COURSE_FOR_STUDENTS)
target_link_libraries(course-student PRIVATE course_main)
wbw_warnings(course-student)

# This one can be copied to a machine with a GPU, so it takes toml++ along.
file(CONFIGURE OUTPUT toml.cpp CONTENT "#define TOML_IMPLEMENTATION\n#include \"model/toml_fields.hpp\"\n")
add_executable(course handing_over.cpp "${CMAKE_CURRENT_BINARY_DIR}/toml.cpp")
target_link_libraries(course PRIVATE -Wl,--as-needed course_main course_authoring)
wbw_warnings(course)

option(COURSE_GRADER "Also build course-grader, for the commands grade, handout and gradescope" OFF)
if(COURSE_GRADER)
  add_subdirectory(grading)
endif()
