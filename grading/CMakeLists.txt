# The library in which exercises are tested; docs/writing_tests.md is its manual.
add_library(grading STATIC
  src/compare.cpp
  src/data.cpp
  src/device_array.cpp
  src/early_end.cpp
  src/efficiency.cpp
  src/feedback.cpp
  src/main.cpp
  src/numbers.cpp
  src/output.cpp
  src/picture.cpp
  src/rules.cpp
  src/run.cpp
  src/run_checks.cpp
  src/session.cpp
  src/table.cpp
  src/text.cpp
  src/backend_${COURSE_ACTIVE_BACKEND}.cpp)
target_include_directories(grading PUBLIC include)
target_link_libraries(grading PUBLIC course_support course_cuda_runtime GTest::gtest PRIVATE wbw_common)
string(TOUPPER "${COURSE_ACTIVE_BACKEND}" backend)
target_compile_definitions(grading
  PUBLIC COURSE_BACKEND_${backend}
  PRIVATE "COURSE_ROOT=\"${PROJECT_SOURCE_DIR}\"")
wbw_warnings(grading)
wbw_compile_as_one(grading)

# A build for a GPU has no TOML library, so the manifests are scanned. The tool checks their keys.
set(rules_off "")
course_manifests(manifests)
foreach(manifest IN LISTS manifests)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${COURSE_ROOT}/${manifest}")
  get_filename_component(exercise "${manifest}" NAME_WE)
  file(STRINGS "${COURSE_ROOT}/${manifest}" settings REGEX "^[ \t]*[^# \t]" ENCODING UTF-8)
  string(REGEX MATCH "rules_off.*" table "${settings}")
  string(REGEX MATCHALL "[a-z_]+[\"']?[ \t]*=" keys "${table}")
  foreach(key IN LISTS keys)
    string(REGEX MATCH "[a-z_]+" key "${key}")
    string(APPEND rules_off " ${exercise}.${key}")
  endforeach()
endforeach()
file(CONFIGURE OUTPUT rules_off.cpp @ONLY CONTENT
  "namespace grading {\nconst char* rules_off() { return R\"(@rules_off@ )\"; }\n}\n")
target_sources(grading PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/rules_off.cpp")
set_property(SOURCE "${CMAKE_CURRENT_BINARY_DIR}/rules_off.cpp" PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)

target_link_options(grading INTERFACE "LINKER:--wrap=exit,--wrap=getenv")
# The runner reads the symbols of the tests.
target_compile_options(grading INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:-fno-lto>")
if(COURSE_ACTIVE_BACKEND STREQUAL "gpu")
  target_sources(grading PRIVATE src/gpu_calls.cpp)
  set_property(SOURCE src/gpu_calls.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS src/gpu_calls.cpp)
  file(STRINGS src/gpu_calls.cpp wrappers REGEX "^WRAP\\(")
  foreach(wrapper IN LISTS wrappers)
    string(REGEX REPLACE "^WRAP\\(([A-Za-z0-9_]+),.*" "\\1" function "${wrapper}")
    target_link_options(grading INTERFACE "LINKER:--wrap=${function},--wrap=${function}_v2")
  endforeach()
else()
  target_sources(grading PRIVATE src/provenance.cpp src/sharing.cpp)
endif()
