set(GRAPHDIM_DATA_DIR "$ENV{GRAPHDIM_DATA_DIR}" CACHE PATH
  "Real data sets; the tests that need them are skipped without it")

add_library(graphdim_test_support STATIC support/main.cpp)
target_include_directories(graphdim_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(graphdim_test_support PUBLIC Catch2::Catch2)
target_compile_features(graphdim_test_support PUBLIC cxx_std_20)
target_compile_definitions(graphdim_test_support PUBLIC GRAPHDIM_TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_options(graphdim_test_support PRIVATE ${graphdim_unoptimized})

# Runs `program` with the other arguments. support/main.cpp exits with 77 if it skipped a case.
function(graphdim_add_test name program)
  add_test(NAME ${name} COMMAND ${program} ${ARGN})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77
    ENVIRONMENT "GRAPHDIM_DATA_DIR=${GRAPHDIM_DATA_DIR}")
endfunction()

# Most tests spend their time in the library, so optimising them would cost more than it saves.
# The search's tests spend it in brute force, which is optimised here.
add_library(graphdim_brute_force STATIC support/brute_force.cpp support/kernel_copies.cpp)
target_include_directories(graphdim_brute_force PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(graphdim_brute_force PRIVATE graphdim::compiled graphdim_warnings)
# Emulated AVX-512 vectors draw a note about an ABI that nothing here exposes.
target_compile_options(graphdim_brute_force PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-Wno-psabi>)

# Few programs, because most of the time to compile one goes into templates that all of them use.
# A folder that is not listed is a program of its own.
set(folders_of_search core graph inputs)
set(folders_of_parts linalg manifolds neighborhoods plans points statistics)
file(GLOB_RECURSE all_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(FILTER all_sources EXCLUDE REGEX "^(cli|packaging|support)/")
foreach(source ${all_sources})
  string(REGEX MATCH "^[^/]*" name ${source})
  foreach(program search parts)
    if(name IN_LIST folders_of_${program})
      set(name ${program})
    endif()
  endforeach()
  list(APPEND programs ${name})
  list(APPEND sources_of_${name} ${source})
endforeach()
list(REMOVE_DUPLICATES programs)

foreach(name ${programs})
  set(sources ${sources_of_${name}})
  add_executable(test_${name} ${sources})
  set_target_properties(test_${name}
    PROPERTIES UNITY_BUILD ${GRAPHDIM_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 0)
  target_link_libraries(test_${name}
    PRIVATE graphdim::compiled graphdim_warnings graphdim_test_support graphdim_brute_force)
  target_compile_options(test_${name} PRIVATE ${graphdim_unoptimized})
  target_link_options(test_${name} PRIVATE ${graphdim_library_first})

  # The cases on real data are a test of their own, so that their skip hides no other result.
  set(only "")
  foreach(source ${sources})
    file(STRINGS ${source} tagged REGEX "\\[real-data\\]")
    if(tagged AND NOT only)
      graphdim_add_test(${name}/real-data test_${name} [real-data])
      set(only ~[real-data])
    endif()
  endforeach()
  graphdim_add_test(${name} test_${name} ${only})
endforeach()

add_test(NAME guide
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/guide.cmake)

if(GRAPHDIM_BUILD_CLI)
  add_subdirectory(cli)
endif()

option(GRAPHDIM_TEST_PACKAGING "Test the ways of installing and including graphdim" ${UNIX})
if(GRAPHDIM_TEST_PACKAGING AND GRAPHDIM_INSTALL AND GRAPHDIM_BUILD_COMPILED)
  add_subdirectory(packaging)
endif()
