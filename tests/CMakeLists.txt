set(GRAPHDIM_DATA_DIR "$ENV{GRAPHDIM_DATA_DIR}" CACHE PATH
  "Real data sets; the tests that need them are skipped without it")

add_library(graphdim_test_support STATIC support/main.cpp)
target_include_directories(graphdim_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(graphdim_test_support PUBLIC Catch2::Catch2)
target_compile_features(graphdim_test_support PUBLIC cxx_std_20)

# One program a folder. A unity build parses Eigen and Catch2 once for several files.
foreach(folder core points linalg graph statistics manifolds inputs plans
    estimators/default estimators/paper estimators/field estimators/promises)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  cmake_path(GET folder FILENAME folder)
  add_executable(test_${folder} ${sources})
  set_target_properties(test_${folder} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_link_libraries(test_${folder} PRIVATE graphdim::compiled graphdim_warnings graphdim_test_support)
  add_test(NAME ${folder} COMMAND test_${folder})
  set_tests_properties(${folder} PROPERTIES ENVIRONMENT "GRAPHDIM_DATA_DIR=${GRAPHDIM_DATA_DIR}")
endforeach()

add_test(NAME guide
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/guide.cmake)

if(GRAPHDIM_BUILD_CLI)
  add_subdirectory(cli)
endif()

option(GRAPHDIM_TEST_PACKAGING "Test the ways of installing and including graphdim" ${UNIX})
if(GRAPHDIM_TEST_PACKAGING)
  add_subdirectory(packaging)
endif()
