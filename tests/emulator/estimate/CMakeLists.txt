# What an estimate says of kernels whose limits are plain, from all their blocks and from a sample.

wbw_add_emulated_executable(emulator_estimate_tests SOURCES kernels.cu)
target_sources(emulator_estimate_tests PRIVATE estimate_test.cpp)
target_link_libraries(emulator_estimate_tests PRIVATE GTest::gtest_main)
wbw_warnings(emulator_estimate_tests)
add_test(NAME emulator.estimate.whole COMMAND emulator_estimate_tests --gtest_filter=Estimate.*)
add_test(NAME emulator.estimate.sampled COMMAND emulator_estimate_tests)
set_tests_properties(emulator.estimate.whole PROPERTIES ENVIRONMENT WBW_ESTIMATE=1)
set_tests_properties(emulator.estimate.sampled PROPERTIES ENVIRONMENT WBW_SAMPLE=1)
set_tests_properties(emulator.estimate.whole emulator.estimate.sampled PROPERTIES LABELS emulator TIMEOUT 120)
