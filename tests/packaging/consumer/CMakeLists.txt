cmake_minimum_required(VERSION 3.25)
project(consumer CXX)

# Installed first, so that a subproject's file of this name would replace it.
include(GNUInstallDirs)
install(FILES CMakeLists.txt TYPE DOC RENAME LICENSE)

if(OWN_EIGEN)
  add_library(eigen INTERFACE)
  add_library(Eigen3::Eigen ALIAS eigen)
  target_include_directories(eigen SYSTEM INTERFACE ${OWN_EIGEN})
endif()

if(FROM_FOLDER)
  add_subdirectory(${FROM_FOLDER} graphdim)
elseif(FROM_GIT)
  include(FetchContent)
  FetchContent_Declare(graphdim GIT_REPOSITORY ${FROM_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(graphdim)
else()
  find_package(graphdim 0.0 QUIET)
  if(graphdim_FOUND)
    message(FATAL_ERROR "graphdim ${graphdim_VERSION} passed for another minor version")
  endif()
  find_package(graphdim ${VERSION} REQUIRED)
endif()

get_target_property(flags graphdim::graphdim INTERFACE_COMPILE_OPTIONS)
if(flags)
  message(FATAL_ERROR "graphdim pushes flags onto its users: ${flags}")
endif()

# Compiling all the bodies is slow, and the way called bare-include does it. The other ways only
# differ in their flags. So they show that every header is found, and run a small part.
add_library(headers_are_found OBJECT main.cpp)
target_link_libraries(headers_are_found PRIVATE graphdim::graphdim)
target_compile_options(headers_are_found PRIVATE -E -w)
add_executable(small_part small_part.cpp)
target_link_libraries(small_part PRIVATE graphdim::graphdim)

if(WITH_COMPILED)
  add_library(calls OBJECT main.cpp)
  set_target_properties(calls PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_link_libraries(calls PUBLIC graphdim::compiled)
  add_executable(estimate)
  target_link_libraries(estimate PRIVATE calls)
  add_library(shared_module MODULE)
  target_link_libraries(shared_module PRIVATE calls)
endif()
