# Tests of the emulator's parts. They need no Clang.

# An archive, so that a test takes only the parts that it uses, and none of the runtime's start-up.
add_library(wbw_parts STATIC)
foreach(module os ptx core cost estimate checks runtime compiler)
  target_sources(wbw_parts PRIVATE $<TARGET_OBJECTS:wbw_${module}_objects>)
endforeach()
set_target_properties(wbw_parts PROPERTIES LINKER_LANGUAGE CXX)
target_link_libraries(wbw_parts PUBLIC wbw_settings wbw_machine)
course_link(wbw_parts PUBLIC pugixml)

add_executable(emulator_unit_tests
  ptx_test.cpp source_test.cpp memory_test.cpp report_test.cpp machine_test.cpp decode_test.cpp
  execute_test.cpp edits_test.cpp host_buffers_test.cpp queue_test.cpp large_work_test.cpp
  stamps_test.cpp)
target_link_libraries(emulator_unit_tests PRIVATE wbw_parts GTest::gtest_main)
course_link(emulator_unit_tests PRIVATE json)
# Most of the time to compile a test goes on GoogleTest's headers.
if(NOT CMAKE_EXPORT_COMPILE_COMMANDS)
  set_target_properties(emulator_unit_tests PROPERTIES UNITY_BUILD ON)
endif()
wbw_warnings(emulator_unit_tests)

find_path(COURSE_RAPIDCHECK_INCLUDE rapidcheck.h)
find_library(COURSE_RAPIDCHECK_LIBRARY rapidcheck)
if(COURSE_RAPIDCHECK_INCLUDE AND COURSE_RAPIDCHECK_LIBRARY)
  target_sources(emulator_unit_tests PRIVATE properties_test.cpp)
  target_include_directories(emulator_unit_tests SYSTEM PRIVATE "${COURSE_RAPIDCHECK_INCLUDE}")
  target_link_libraries(emulator_unit_tests PRIVATE "${COURSE_RAPIDCHECK_LIBRARY}")
else()
  message(STATUS "The emulator's property tests: off, for want of RapidCheck (librapidcheck-dev)")
endif()

include(GoogleTest)
gtest_discover_tests(emulator_unit_tests TEST_PREFIX emulator.unit. DISCOVERY_MODE PRE_TEST
  DISCOVERY_TIMEOUT 60 PROPERTIES LABELS emulator TIMEOUT 120)
