# Settings and helpers shared by the whole build and by the tool's stand-alone build.
include_guard(GLOBAL)

option(COURSE_WERROR "Treat warnings in the project's own code as errors" OFF)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
# So that tests expect on ARM what they do on x86-64.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64")
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-fsigned-char;-ffp-contract=off>")
endif()

get_filename_component(COURSE_ROOT "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)
# The runner, and what it needs in order to build any answer or program; docs/build.md lists its files.
set(COURSE_KIT "${PROJECT_BINARY_DIR}/kit")

function(wbw_warnings target)
  target_compile_options(${target} PRIVATE
    "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra>"
    "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wall>")
  if(COURSE_WERROR)
    target_compile_options(${target} PRIVATE
      "$<$<COMPILE_LANGUAGE:CXX>:-Werror>"
      "$<$<COMPILE_LANGUAGE:CUDA>:-Werror=all-warnings>")
  endif()
endfunction()

# Compiles a target's sources as one file, since most of the time goes on reading the same headers
# again. Tools that read compile_commands.json need each file on its own.
function(wbw_compile_as_one target)
  if(NOT CMAKE_EXPORT_COMPILE_COMMANDS)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    # On so large a file, GCC otherwise spends a tenth of its time collecting its own garbage.
    target_compile_options(${target} PRIVATE
      "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:--param=ggc-min-heapsize=393216>")
  endif()
endfunction()

# Lists the files that match patterns below the repository's root, relative to it.
function(course_glob result)
  string(REGEX REPLACE "([[*?])" "[\\1]" literal_root "${COURSE_ROOT}")
  set(found)
  foreach(pattern IN LISTS ARGN)
    file(GLOB matches CONFIGURE_DEPENDS RELATIVE "${COURSE_ROOT}" "${literal_root}/${pattern}")
    list(APPEND found ${matches})
  endforeach()
  list(FILTER found EXCLUDE REGEX "(^|/)[.#]")  # editors' lock and swap files
  set(${result} "${found}" PARENT_SCOPE)
endfunction()

# The exercises' manifests, less those that give way to an instructor's exercise or lab of that name.
function(course_manifests result)
  course_glob(all "chapters/*/exercises/*.toml")
  course_glob(lessons "chapters/*/lesson.md")
  set(firm ${all})
  foreach(lesson IN LISTS lessons)
    file(STRINGS "${COURSE_ROOT}/${lesson}" gives_way REGEX "^<!-- gives way -->")
    if(gives_way AND lesson MATCHES "^(chapters/[A-Za-z0-9_]+/)")
      list(FILTER firm EXCLUDE REGEX "^${CMAKE_MATCH_1}")
    endif()
  endforeach()
  set(labs "${COURSE_ROOT}/labs")
  if(COURSE_LABS)
    get_filename_component(labs "${COURSE_LABS}" ABSOLUTE BASE_DIR "${COURSE_ROOT}")
  endif()
  foreach(manifest IN LISTS all)
    get_filename_component(name "${manifest}" NAME_WE)
    string(FIND "${firm};${labs}.toml" "/${name}.toml" taken)
    if(NOT manifest IN_LIST firm AND (taken GREATER -1 OR EXISTS "${labs}/${name}/lab.toml"
                                      OR EXISTS "${COURSE_ROOT}/labs/${name}/lab.toml"))
      list(REMOVE_ITEM all "${manifest}")
    endif()
  endforeach()
  set(${result} ${all} PARENT_SCOPE)
endfunction()
