# Each dependency is the parent project's target if there is one, else an installed package, else a
# release that is fetched into the build folder and checked against its hash. Nothing is installed.
# Without a network, -DFETCHCONTENT_SOURCE_DIR_<NAME>=folder supplies an unpacked release.

include(FetchContent)

# Sets `source` to the unpacked release. Its own build files are not run.
function(graphdim_fetch name url sha256)
  message(STATUS "graphdim: found no suitable ${name}, so fetching ${url}")
  FetchContent_Declare(${name} URL ${url} URL_HASH SHA256=${sha256} SOURCE_SUBDIR no-build-files)
  FetchContent_MakeAvailable(${name})
  FetchContent_GetProperties(${name} SOURCE_DIR source)
  set(source ${source} PARENT_SCOPE)
endfunction()

# Defines the header-only `target`, and `graphdim_fetched_<name>` as its folder if it was fetched.
# A package may refuse a request for an older major version, so VERSIONS has the oldest of each.
function(graphdim_require name target)
  cmake_parse_arguments(PARSE_ARGV 2 wanted "" "URL;SHA256;INCLUDE" VERSIONS)
  foreach(version ${wanted_VERSIONS})
    if(NOT TARGET ${target})
      find_package(${name} ${version} QUIET CONFIG)
    endif()
  endforeach()
  if(NOT TARGET ${target} AND NOT wanted_VERSIONS)
    find_package(${name} QUIET CONFIG)
  endif()
  if(NOT TARGET ${target})
    graphdim_fetch(${name} ${wanted_URL} ${wanted_SHA256})
  endif()
  # A parent's own FetchContent_Declare of this name replaces ours, and may have made the target.
  if(NOT TARGET ${target})
    add_library(${target} INTERFACE IMPORTED)
    target_include_directories(${target} INTERFACE ${source}/${wanted_INCLUDE})
    set(graphdim_fetched_${name} ${source} PARENT_SCOPE)
  endif()
endfunction()

# The library

set(graphdim_eigen_versions 3.4 5)
set(graphdim_nanoflann_version 1.4)

find_package(Threads REQUIRED)
graphdim_require(Eigen3 Eigen3::Eigen VERSIONS ${graphdim_eigen_versions} INCLUDE .
  URL https://gitlab.com/libeigen/eigen/-/archive/3.4.0/eigen-3.4.0.tar.bz2
  SHA256 b4c198460eba6f28d34894e3a5710998818515104d6e74e5cc331ce31e46e626)
graphdim_require(nanoflann nanoflann::nanoflann VERSIONS ${graphdim_nanoflann_version} INCLUDE include
  URL https://github.com/jlblancoc/nanoflann/archive/v1.6.1.tar.gz
  SHA256 e258d6fd6ad18e1809fa9c081553e78036fd6e7b418d3762875c2c5a015dd431)

# The tests

if(GRAPHDIM_BUILD_TESTS)
  graphdim_require(Catch2 Catch2::Catch2 VERSIONS 2.13.5 3.3 INCLUDE single_include
    URL https://github.com/catchorg/Catch2/archive/refs/tags/v2.13.10.tar.gz
    SHA256 d54a712b7b1d7708bc7a819a8e6e47b2fde9536f487b89ccbca295072a7d9943)
endif()

# The command. None of these may reach an exported target.

if(NOT GRAPHDIM_BUILD_CLI)
  return()
endif()

graphdim_require(CLI11 CLI11::CLI11 VERSIONS 2.1 INCLUDE include
  URL https://github.com/CLIUtils/CLI11/archive/v2.6.2.tar.gz
  SHA256 c6ea6b2e5608b3ea8617999bd5f47420c71b2ebdb8dc4767c1034d1da5785711)
graphdim_require(nlohmann_json nlohmann_json::nlohmann_json VERSIONS 3.11 INCLUDE single_include
  URL https://github.com/nlohmann/json/archive/refs/tags/v3.11.3.tar.gz
  SHA256 0d8ef5af7f9794e3263480193c491549b2ba6cc74bb018906202ada498a79406)
graphdim_require(FastFloat FastFloat::fast_float INCLUDE include
  URL https://github.com/fastfloat/fast_float/archive/refs/tags/v8.0.0.tar.gz
  SHA256 f312f2dc34c61e665f4b132c0307d6f70ad9420185fa831911bc24408acf625d)

find_package(Iconv REQUIRED)

if(NOT TARGET ZLIB::ZLIB)
  find_package(ZLIB QUIET)
endif()
if(NOT TARGET ZLIB::ZLIB)
  graphdim_fetch(ZLIB https://github.com/madler/zlib/releases/download/v1.3.1/zlib-1.3.1.tar.gz
    9a93b2b7dfdac77ceba5a558a580e74667dd6fede4585b91eefb60f03b72df23)
  # zlib's own build file renames a header in the source folder, and defines no ZLIB::ZLIB.
  enable_language(C)
  file(GLOB zlib_sources ${source}/*.c)
  add_library(graphdim_zlib STATIC EXCLUDE_FROM_ALL ${zlib_sources})
  add_library(ZLIB::ZLIB ALIAS graphdim_zlib)
  target_include_directories(graphdim_zlib SYSTEM PUBLIC ${source})
  target_compile_definitions(graphdim_zlib PRIVATE HAVE_UNISTD_H)
  # What libzip's find_package(ZLIB) then finds.
  set(ZLIB_INCLUDE_DIR ${source})
  set(ZLIB_LIBRARY graphdim_zlib)
  set(CMAKE_DISABLE_FIND_PACKAGE_ZLIB OFF)
endif()

# Debian's CMake package for libzip is a fatal error unless libzip's programs are installed too.
if(NOT TARGET libzip::zip AND NOT CMAKE_DISABLE_FIND_PACKAGE_libzip)
  find_library(GRAPHDIM_LIBZIP zip)
  find_path(GRAPHDIM_LIBZIP_INCLUDE zip.h)
  if(GRAPHDIM_LIBZIP AND GRAPHDIM_LIBZIP_INCLUDE)
    add_library(libzip::zip UNKNOWN IMPORTED)
    set_target_properties(libzip::zip PROPERTIES
      IMPORTED_LOCATION ${GRAPHDIM_LIBZIP} INTERFACE_INCLUDE_DIRECTORIES ${GRAPHDIM_LIBZIP_INCLUDE})
  endif()
endif()
if(NOT TARGET libzip::zip)
  graphdim_fetch(libzip
    https://github.com/nih-at/libzip/releases/download/v1.11.3/libzip-1.11.3.tar.xz
    9509d878ba788271c8b5abca9cfde1720f075335686237b7e9a9e7210fe67c1b)
  enable_language(C)
  # A static library that only inflates, as .npz files need.
  block()
    set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
    foreach(option BUILD_SHARED_LIBS BUILD_TOOLS BUILD_REGRESS BUILD_OSSFUZZ BUILD_EXAMPLES BUILD_DOC
        ENABLE_COMMONCRYPTO ENABLE_GNUTLS ENABLE_MBEDTLS ENABLE_OPENSSL ENABLE_WINDOWS_CRYPTO
        ENABLE_BZIP2 ENABLE_LZMA ENABLE_ZSTD LIBZIP_DO_INSTALL)
      set(${option} OFF)
    endforeach()
    add_subdirectory(${source} libzip EXCLUDE_FROM_ALL SYSTEM)
  endblock()
endif()
