# Finds the exercises, demos and examples on disk, and gives each its targets and tests.
# Answers and examples are built by the runner, which keeps a compiler's complaint for the tests
# to show instead of stopping the build.

include(ScanTests)

set(COURSE_RUNNER course-runner "${COURSE_ROOT}" "${COURSE_KIT}")
set(COURSE_FOR_ANSWERS course-ctest "${COURSE_ROOT}" "${PROJECT_BINARY_DIR}" "${COURSE_ANSWERS}")
set(COURSE_SKIPPED_STATUS 77)
# The runner stops a program much sooner (COURSE_TEST_TIMEOUT); this also covers compiling it.
set(COURSE_CTEST_TIMEOUT 900)

add_custom_target(answers ALL)
add_custom_target(examples ALL)
add_custom_target(demos)

function(_course_add_exercise chapter name)
  set(source "${COURSE_ROOT}/tests/chapters/${chapter}/${name}_test.cpp")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${source}")
  course_scan_tests(tests "${source}")

  add_library(tests_${name} OBJECT "${source}")
  target_include_directories(tests_${name} PRIVATE "${COURSE_ROOT}/chapters/${chapter}/exercises")
  course_compile_as_grading_test(tests_${name})
  list(JOIN tests "\n" listing)
  file(GENERATE OUTPUT "${COURSE_KIT}/exercises/${name}.tests" CONTENT "${listing}\n")
  file(GENERATE OUTPUT "${COURSE_KIT}/exercises/${name}.object"
       CONTENT "$<TARGET_OBJECTS:tests_${name}>\n")

  set(folder "${PROJECT_BINARY_DIR}/answers/${name}")
  add_custom_target(answer_${name}
    COMMAND ${COURSE_FOR_ANSWERS} answer ${chapter} ${name} "${folder}" VERBATIM)
  add_dependencies(answer_${name} tests_${name} course_grading_kit)
  add_dependencies(answers answer_${name})

  list(TRANSFORM tests REPLACE " .*" "")
  list(REMOVE_DUPLICATES tests)
  foreach(test IN LISTS tests)
    add_test(NAME ${name}.${test}
      COMMAND ${COURSE_FOR_ANSWERS} test ${chapter} ${name} "${folder}" ${test})
    set_tests_properties(${name}.${test} PROPERTIES LABELS "exercises;${chapter};${name}"
      SKIP_RETURN_CODE ${COURSE_SKIPPED_STATUS} TIMEOUT ${COURSE_CTEST_TIMEOUT})
  endforeach()

  if("chapters/${chapter}/exercises/${name}.demo.cpp" IN_LIST COURSE_DEMOS)
    add_custom_target(demo_${name}
      COMMAND ${COURSE_FOR_ANSWERS} demo ${chapter} ${name}
              "${PROJECT_BINARY_DIR}/demos/${name}" VERBATIM)
    add_dependencies(demo_${name} course_program_kit)
    add_dependencies(demos demo_${name})
  endif()
endfunction()

function(_course_add_example chapter name path)
  set(example "${path}" "${PROJECT_BINARY_DIR}/examples/${chapter}/${name}")
  add_custom_target(example_${chapter}_${name}
    COMMAND ${COURSE_RUNNER} build-example ${example} VERBATIM)
  add_dependencies(example_${chapter}_${name} course_program_kit)
  add_dependencies(examples example_${chapter}_${name})
  add_test(NAME example.${chapter}.${name}
    COMMAND ${COURSE_RUNNER} example ${example})
  set_tests_properties(example.${chapter}.${name} PROPERTIES LABELS "examples;${chapter}"
    SKIP_RETURN_CODE ${COURSE_SKIPPED_STATUS} TIMEOUT ${COURSE_CTEST_TIMEOUT})
endfunction()

function(_course_add_chapters)
  set(word "[A-Za-z0-9_]+")
  course_manifests(manifests)
  course_glob(test_files "tests/chapters/*/*_test.cpp")
  course_glob(COURSE_DEMOS "chapters/*/exercises/*.demo.cpp")
  foreach(manifest IN LISTS manifests)
    if(NOT manifest MATCHES "^chapters/(${word})/exercises/(${word})\\.toml$")
      message(WARNING "Ignoring ${manifest}: names may hold only letters, digits and _.")
    elseif(TARGET answer_${CMAKE_MATCH_2})
      message(WARNING "Ignoring ${manifest}: an earlier chapter has an exercise of that name.")
    elseif(NOT "tests/chapters/${CMAKE_MATCH_1}/${CMAKE_MATCH_2}_test.cpp" IN_LIST test_files)
      message(WARNING "Ignoring ${manifest}: it has no tests in tests/chapters/${CMAKE_MATCH_1}/.")
    else()
      _course_add_exercise(${CMAKE_MATCH_1} ${CMAKE_MATCH_2})
    endif()
  endforeach()

  course_glob(examples "chapters/*/examples/*.cu" "chapters/*/examples/*/*.cu")
  list(TRANSFORM examples REPLACE "^(chapters/[^/]+/examples/[^/]+)/[^/]+$" "\\1")
  list(REMOVE_DUPLICATES examples)
  foreach(example IN LISTS examples)
    if(NOT example MATCHES "^chapters/(${word})/examples/([A-Za-z0-9_-]+)(\\.cu)?$")
      message(WARNING "Ignoring ${example}: names may hold only letters, digits, - and _.")
    elseif(TARGET example_${CMAKE_MATCH_1}_${CMAKE_MATCH_2})
      message(WARNING "Ignoring ${example}: another example has that name.")
    else()
      _course_add_example(${CMAKE_MATCH_1} ${CMAKE_MATCH_2} "${example}")
    endif()
  endforeach()
endfunction()

_course_add_chapters()
