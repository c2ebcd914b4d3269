#!/bin/sh
# Builds and runs a user's program outside the checkout, in one of the ways that users get graphdim.
#
#     consume.sh SOURCE_DIR BUILD_DIR WAY
#
# The environment gives CXX and CXXFLAGS, and the include folders EIGEN and NANOFLANN.
# shellcheck disable=SC2086 # flags are split into words
set -eu
source=$1 build=$2 way=$3
here=$source/tests/packaging
minor_version=$(sed -n 's/.*version = "\([0-9]*\.[0-9]*\).*/\1/p' "$source/include/graphdim/core/version.hpp")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
cp -R "$here/consumer" .

# This build's dependencies, laid out as their releases are, so that no test needs a network.
mkdir -p nanoflann/include
cp "$NANOFLANN/nanoflann.hpp" nanoflann/include
ln -s "$EIGEN" eigen
offline="-DFETCHCONTENT_SOURCE_DIR_EIGEN3=$scratch/eigen
  -DFETCHCONTENT_SOURCE_DIR_NANOFLANN=$scratch/nanoflann --no-warn-unused-cli"
find_none="-DCMAKE_DISABLE_FIND_PACKAGE_Eigen3=ON -DCMAKE_DISABLE_FIND_PACKAGE_nanoflann=ON"
# The prefixes that they were found in.
export CMAKE_PREFIX_PATH="$EIGEN/../..:$NANOFLANN/..:${CMAKE_PREFIX_PATH:-}"

flags="$CXXFLAGS -std=c++20 -pthread -Wall -Wextra -Wpedantic -Wconversion -Werror
  -isystem eigen -isystem nanoflann/include"

with_cmake() {
  cmake -S consumer -B build -DVERSION="$minor_version" $offline "$@"
  cmake --build build
  build/small_part
}

install_and_move() {
  cmake --install "$1" --prefix "$scratch/first"
  mv first moved
}

compile() { $CXX $flags -I"$source/include" "$@"; }

# Any other body would clash in a program that includes it twice.
every_body_is_inline() {
  nm -C "$1" >symbols
  if grep ' [TDBR] graphdim::' symbols; then return 1; fi
}

# The compiler must give exactly one error, with these words.
refused() {
  words=$1
  shift
  if compile -fsyntax-only "$@" 2>errors; then return 1; fi
  cat errors
  grep "error: .*$words" errors
  test "$(grep -c "error: " errors)" = 1
}

case $way in
  bare-include)
    compile -c consumer/main.cpp
    compile main.o
    ./a.out
    every_body_is_inline main.o
    ;;
  mixed-flags) # the linker keeps one copy of each inline function, from either file
    compile -O2 -march=native -c "$here/native_unit.cpp"
    compile -O2 -c "$here/plain_unit.cpp"
    compile native_unit.o plain_unit.o
    ./a.out
    every_body_is_inline plain_unit.o
    ;;
  moved-prefix)
    install_and_move "$build"
    with_cmake -DCMAKE_PREFIX_PATH="$scratch/moved" -DWITH_COMPILED=ON
    build/estimate
    if [ -e "$build/graphdim" ]; then moved/bin/graphdim --version; fi
    ;;
  archive)
    cpack --config "$build/CPackConfig.cmake" -B packed
    tar -xzf packed/graphdim-*.tar.gz
    ls graphdim-*/share/doc/graphdim/THIRD_PARTY_NOTICES.md graphdim-*/lib*/libgraphdim.a
    with_cmake -DCMAKE_PREFIX_PATH="$(echo "$scratch"/graphdim-*)" -DOWN_EIGEN="$EIGEN"
    ;;
  fetch-content)
    git init -q -b main origin
    for part in CMakeLists.txt cmake include src; do cp -R "$source/$part" origin; done
    git -C origin add .
    git -C origin -c user.name=test -c user.email=test@example.invalid commit -q -m snapshot
    with_cmake -DFROM_GIT="file://$scratch/origin"
    test -z "$(find build -name 'libgraphdim*')"
    cmake --install build --prefix parent
    test "$(find parent -type f)" = parent/share/doc/consumer/LICENSE
    ;;
  subdirectory)
    with_cmake -DFROM_FOLDER="$source" -DOWN_EIGEN="$EIGEN" -DGRAPHDIM_INSTALL=ON
    test -z "$(find build -name 'libgraphdim*')"
    cmake --install build --prefix parent
    cmp consumer/CMakeLists.txt parent/share/doc/consumer/LICENSE
    cmp "$source/LICENSE" parent/share/doc/graphdim/LICENSE
    ;;
  fetched-dependencies) # and installed without a build
    cmake -S "$source" -B headers -DGRAPHDIM_BUILD_CLI=OFF $offline $find_none
    install_and_move headers
    cd moved/include/graphdim-dependencies
    ls Eigen/Core unsupported/Eigen/SpecialFunctions nanoflann.hpp
    cd "$scratch"
    with_cmake -DCMAKE_PREFIX_PATH="$scratch/moved" $find_none
    ;;
  pkg-config)
    command -v pkg-config || exit 77
    install_and_move "$build"
    export PKG_CONFIG_PATH="$scratch/moved/share/pkgconfig:${PKG_CONFIG_PATH:-}"
    header_only=$(pkg-config --cflags graphdim)
    compiled=$(pkg-config --cflags --libs graphdim-compiled)
    $CXX $CXXFLAGS -std=c++20 -E consumer/main.cpp $header_only >/dev/null
    $CXX $CXXFLAGS -std=c++20 consumer/main.cpp $compiled
    ./a.out
    ;;
  compile-errors)
    flags="$flags -DGRAPHDIM_COMPILED"
    refused "needs a static rows" "$here/must_not_compile/no_traits.cpp"
    refused "needs a static coordinate" "$here/must_not_compile/missing_traits.cpp"
    refused "nanoflann_view(adaptor, columns)" "$here/must_not_compile/bare_adaptor.cpp"
    echo '#include <graphdim/core/error.hpp>' >error.cpp
    refused "needs IEEE arithmetic" -ffast-math error.cpp
    refused "needs C++20" -std=c++17 consumer/main.cpp
    ;;
  each-header)
    # Every .hpp and .ipp with declarations only, which shows a missing include. Then the public
    # headers with their bodies, which shows a cycle.
    cd "$source/include"
    find graphdim -name '*.ipp' | while read -r bodies; do
      grep -q "<$bodies>" ../src/*.cpp || { echo "no file in src/ includes $bodies" && exit 1; }
    done
    # Parsing other projects' headers is most of the cost, so only the first pass of the public
    # headers goes without a precompiled copy of the standard ones. The last also has the libraries'.
    grep -rhE '^#include <[a-z_]+>' graphdim | sort -u >"$scratch/standard.hpp"
    grep -rhE '^#include <([a-z_]+|Eigen/.*|nanoflann.hpp)>' graphdim | sort -u >"$scratch/libraries.hpp"
    (cd "$scratch" && $CXX $flags -x c++-header standard.hpp libraries.hpp)
    public() { find graphdim -name '*.hpp' -not -path '*/detail/*' -not -path '*/default/*'; }
    {
      public | sed 's/^/-DGRAPHDIM_COMPILED -include /'
      find graphdim -name '*.[hi]pp' | grep -vxF "$(public)" |
        sed 's/^/-DGRAPHDIM_COMPILED -include standard.hpp -include /'
      public | sed 's/^/-include libraries.hpp -include /'
    } >"$scratch/jobs"
    cd "$scratch"
    echo 'int main() {}' >empty.cpp
    xargs -L 1 -P "$(getconf _NPROCESSORS_ONLN)" $CXX $flags -I"$source/include" -fsyntax-only empty.cpp <jobs
    ;;
  *)
    echo "there is no way called $way" >&2
    exit 2
    ;;
esac
