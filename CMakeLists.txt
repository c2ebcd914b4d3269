cmake_minimum_required(VERSION 3.25)

file(STRINGS include/graphdim/core/version.hpp version_line REGEX "version = ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(graphdim VERSION ${version} LANGUAGES CXX
  DESCRIPTION "The intrinsic dimension of a point cloud")

option(GRAPHDIM_BUILD_CLI "Build the graphdim command" ${PROJECT_IS_TOP_LEVEL})
option(GRAPHDIM_BUILD_COMPILED "Build graphdim::compiled even if nothing links to it"
  ${PROJECT_IS_TOP_LEVEL})
option(GRAPHDIM_BUILD_PYTHON "Build the Python package" OFF)
option(GRAPHDIM_BUILD_TESTS "Build the tests" OFF)
option(GRAPHDIM_BUILD_EXAMPLES "Build the examples" ${GRAPHDIM_BUILD_TESTS})
option(GRAPHDIM_BUILD_BENCHMARKS "Build the benchmarks and the calibration tools" OFF)
option(GRAPHDIM_BUILD_FUZZERS "Build the libFuzzer targets (needs Clang and the command)" OFF)
option(GRAPHDIM_UNITY_BUILD "Compile files in groups: faster from nothing, slower after an edit" ON)
option(GRAPHDIM_INSTALL "Add graphdim to the install" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/dependencies.cmake)

add_library(graphdim INTERFACE)
add_library(graphdim::graphdim ALIAS graphdim)
target_compile_features(graphdim INTERFACE cxx_std_20)
target_include_directories(graphdim INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
# An installed graphdim links these two in graphdim-config.cmake, because CMake refuses to export a
# link to a target that a parent project vendors.
target_link_libraries(graphdim INTERFACE Threads::Threads
  $<BUILD_INTERFACE:Eigen3::Eigen> $<BUILD_INTERFACE:nanoflann::nanoflann>)

# For the project's own code, and only for those who work on it: a user's newer compiler may warn of
# things that the user can do nothing about.
add_library(graphdim_warnings INTERFACE)
if(NOT MSVC AND (GRAPHDIM_BUILD_TESTS OR GRAPHDIM_BUILD_BENCHMARKS OR
    (PROJECT_IS_TOP_LEVEL AND CMAKE_COMPILE_WARNING_AS_ERROR)))
  target_compile_options(graphdim_warnings INTERFACE -Wall -Wextra -Wpedantic -Wconversion -Wshadow)
endif()
# For code that is slow to optimise and runs briefly: parsing arguments, most tests.
set(graphdim_unoptimized $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)
# The linker keeps the first copy of each inline function. Such code links with these options, which
# put the library's optimised copies before its own.
set(graphdim_library_first $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:$<TARGET_OBJECTS:graphdim_compiled>>)

add_subdirectory(src)
if(GRAPHDIM_BUILD_CLI)
  add_subdirectory(tools/cli)
endif()
if(GRAPHDIM_INSTALL)
  include(cmake/install.cmake)
endif()
if(GRAPHDIM_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(GRAPHDIM_BUILD_FUZZERS)
  add_subdirectory(tests/cli/fuzz fuzz)
endif()
if(GRAPHDIM_BUILD_PYTHON)
  add_subdirectory(python)
endif()
if(GRAPHDIM_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
if(GRAPHDIM_BUILD_BENCHMARKS)
  add_subdirectory(tools/calibrate)
  add_subdirectory(benchmarks)
endif()
