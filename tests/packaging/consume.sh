#!/bin/sh
# Builds and runs a user's program outside the checkout, in one of the ways that users get graphdim.
#
#     consume.sh WAY SOURCE_DIR BUILD_DIR     with CXX, and INCLUDES for the dependencies
set -eu
way=$1 source=$2 build=$3
here=$source/tests/packaging
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
cp -R "$here/consumer" .

with_cmake() {
  cmake -S consumer -B build "$@"
  cmake --build build
  build/consumer
}

install_and_move() {
  cmake --install "$build" --prefix "$scratch/first"
  mv first moved
}

compile() {
  # shellcheck disable=SC2086
  $CXX -std=c++20 -pthread -Wall -Wextra -Wpedantic -Wconversion -Werror -I"$source/include" \
    $INCLUDES "$@"
}

refused() {
  words=$1
  shift
  if compile -fsyntax-only "$@" 2>errors; then return 1; fi
  grep "$words" errors
}

case $way in
  moved-prefix)
    install_and_move
    with_cmake -DCMAKE_PREFIX_PATH="$scratch/moved"
    if [ -e "$build/graphdim" ]; then moved/bin/graphdim --version; fi
    ;;
  archive)
    cpack --config "$build/CPackConfig.cmake" -B packed
    tar -xzf packed/graphdim-*.tar.gz
    with_cmake -DCMAKE_PREFIX_PATH="$(echo "$scratch"/graphdim-*)"
    ;;
  fetch-content)
    git init -q -b main origin
    for part in CMakeLists.txt LICENSE README.md cmake include tools; do
      cp -R "$source/$part" origin
    done
    git -C origin add .
    git -C origin -c user.name=test -c user.email=test@example.invalid commit -q -m snapshot
    with_cmake -DFROM_GIT="file://$scratch/origin"
    ;;
  subdirectory)
    with_cmake -DFROM_FOLDER="$source"
    ;;
  pkg-config)
    command -v pkg-config || exit 77
    install_and_move
    export PKG_CONFIG_PATH="$scratch/moved/share/pkgconfig:${PKG_CONFIG_PATH:-}"
    flags=$(pkg-config --cflags --libs graphdim)
    # shellcheck disable=SC2086
    $CXX -std=c++20 consumer/main.cpp $flags
    ./a.out
    ;;
  bare-include)
    compile -O2 -march=native -c "$here/native_unit.cpp"
    compile -O2 native_unit.o "$here/plain_unit.cpp"
    ./a.out
    ;;
  each-header)
    for header in $(cd "$source/include" && find graphdim -name '*.hpp'); do
      echo "#include <$header>" | compile -fsyntax-only -x c++ -
    done
    ;;
  compile-errors)
    refused "needs a static coordinate" "$here/must_not_compile/missing_traits.cpp"
    refused "nanoflann_view(adaptor, columns)" "$here/must_not_compile/bare_adaptor.cpp"
    refused "needs IEEE arithmetic" -ffast-math "$source/include/graphdim/core/error.hpp"
    ;;
  *)
    echo "there is no way called $way" >&2
    exit 2
    ;;
esac
