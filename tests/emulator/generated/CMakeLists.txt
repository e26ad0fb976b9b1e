# One test for each recording: the same program runs on the emulator, and must give the same results.

add_executable(generate_kernels
  main.cpp values.cpp operations.cpp library.cpp narrow.cpp programs.cpp recording.cpp)
set_target_properties(generate_kernels PROPERTIES UNITY_BUILD ON)
target_include_directories(generate_kernels PRIVATE "${PROJECT_SOURCE_DIR}/emulator/include")
wbw_warnings(generate_kernels)
add_dependencies(generate_kernels wbw-cc)

course_glob(recordings "tests/emulator/generated/recordings/*.txt")
foreach(recording IN LISTS recordings)
  get_filename_component(name "${recording}" NAME_WLE)
  add_test(NAME emulator.generated.${name}
    COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/replay.sh" $<TARGET_FILE:generate_kernels>
            $<TARGET_FILE:wbw-cc> "${CMAKE_CURRENT_BINARY_DIR}" "${PROJECT_SOURCE_DIR}/${recording}")
  set_tests_properties(emulator.generated.${name} PROPERTIES LABELS emulator TIMEOUT 600)
endforeach()

add_test(NAME emulator.generated.comparison
  COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/comparison_test.sh" $<TARGET_FILE:generate_kernels>)
set_tests_properties(emulator.generated.comparison PROPERTIES LABELS emulator TIMEOUT 120)
