# Finds each dependency. A missing one is installed with apt when graphdim is the top-level project
# and apt can run without a password; otherwise a pinned release is fetched.

include(FetchContent)
option(GRAPHDIM_USE_APT "Install missing dependencies with apt" ${PROJECT_IS_TOP_LEVEL})

function(graphdim_apt_install package)
  find_program(GRAPHDIM_APT apt-get)
  if(NOT GRAPHDIM_USE_APT OR NOT GRAPHDIM_APT OR CMAKE_CROSSCOMPILING)
    return()
  endif()
  execute_process(COMMAND id -u OUTPUT_VARIABLE user OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(NOT user EQUAL 0)
    set(sudo sudo --non-interactive)
  endif()
  message(STATUS "graphdim: installing ${package} with apt")
  get_property(updated GLOBAL PROPERTY graphdim_apt_updated)
  if(NOT updated)
    execute_process(COMMAND ${sudo} ${GRAPHDIM_APT} update -qq OUTPUT_QUIET)
    set_property(GLOBAL PROPERTY graphdim_apt_updated ON)
  endif()
  execute_process(COMMAND ${sudo} ${GRAPHDIM_APT} install -qq -y ${package} OUTPUT_QUIET)
endfunction()

# Sets `source` to a checkout of the release. Its own build files are not run.
function(graphdim_fetch name repository tag)
  message(STATUS "graphdim: fetching ${name} ${tag} from ${repository}")
  FetchContent_Declare(${name} GIT_REPOSITORY ${repository} GIT_TAG ${tag}
    SOURCE_SUBDIR no-build-files)
  FetchContent_MakeAvailable(${name})
  string(TOLOWER ${name} name)
  set(source ${${name}_SOURCE_DIR} PARENT_SCOPE)
endfunction()

# Defines the header-only target `target`. With SHIP, fetched headers are installed with graphdim's.
macro(graphdim_require name target)
  cmake_parse_arguments(dependency "" "APT;GIT;TAG;INCLUDE;SHIP" "" ${ARGN})
  if(NOT TARGET ${target})
    find_package(${name} QUIET CONFIG)
  endif()
  if(NOT TARGET ${target})
    graphdim_apt_install(${dependency_APT})
    find_package(${name} QUIET CONFIG)
  endif()
  if(NOT TARGET ${target})
    graphdim_fetch(${name} ${dependency_GIT} ${dependency_TAG})
    add_library(${target} INTERFACE IMPORTED GLOBAL)
    target_include_directories(${target} INTERFACE ${source}/${dependency_INCLUDE})
    if(dependency_SHIP)
      set(graphdim_ships_${name} ${source}/${dependency_SHIP})
    endif()
  endif()
endmacro()

# An installed graphdim finds shipped headers by path, so it must not name their targets.
function(graphdim_link_dependency name target)
  if(graphdim_ships_${name})
    set(target $<BUILD_INTERFACE:${target}>)
  endif()
  target_link_libraries(graphdim INTERFACE ${target})
endfunction()

find_package(Threads REQUIRED)

# Unversioned, because a request for 3.4 would reject Eigen 5.
graphdim_require(Eigen3 Eigen3::Eigen APT libeigen3-dev
  GIT https://gitlab.com/libeigen/eigen.git TAG 3.4.0 INCLUDE . SHIP Eigen)
if(Eigen3_VERSION AND Eigen3_VERSION VERSION_LESS 3.4)
  message(FATAL_ERROR "graphdim needs Eigen 3.4 or later, but found ${Eigen3_VERSION}")
endif()
graphdim_require(nanoflann nanoflann::nanoflann APT libnanoflann-dev
  GIT https://github.com/jlblancoc/nanoflann.git TAG v1.7.1 INCLUDE include SHIP include/)

if(GRAPHDIM_BUILD_TESTS)
  graphdim_require(Catch2 Catch2::Catch2 APT catch2
    GIT https://github.com/catchorg/Catch2.git TAG v2.13.10 INCLUDE single_include)
endif()

if(GRAPHDIM_BUILD_CLI)
  graphdim_require(CLI11 CLI11::CLI11 APT libcli11-dev
    GIT https://github.com/CLIUtils/CLI11.git TAG v2.4.2 INCLUDE include)
  graphdim_require(nlohmann_json nlohmann_json::nlohmann_json APT nlohmann-json3-dev
    GIT https://github.com/nlohmann/json.git TAG v3.11.3 INCLUDE single_include)

  # libcsv has no CMake package. The static library keeps the installed command self-contained.
  find_library(GRAPHDIM_LIBCSV NAMES libcsv.a csv)
  if(NOT GRAPHDIM_LIBCSV)
    graphdim_apt_install(libcsv-dev)
    find_library(GRAPHDIM_LIBCSV NAMES libcsv.a csv)
  endif()
  find_path(GRAPHDIM_LIBCSV_INCLUDE csv.h)
  if(GRAPHDIM_LIBCSV AND GRAPHDIM_LIBCSV_INCLUDE)
    add_library(graphdim_libcsv INTERFACE)
    target_link_libraries(graphdim_libcsv INTERFACE ${GRAPHDIM_LIBCSV})
    target_include_directories(graphdim_libcsv SYSTEM INTERFACE ${GRAPHDIM_LIBCSV_INCLUDE})
  else()
    graphdim_fetch(libcsv https://github.com/rgamble/libcsv.git
      44f79cf45e17175c2549689e2a9d2784de568456)
    enable_language(C)
    add_library(graphdim_libcsv STATIC ${source}/libcsv.c)
    target_include_directories(graphdim_libcsv SYSTEM PUBLIC ${source})
  endif()
endif()
