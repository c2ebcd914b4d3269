# `cmake --build build --target benchmark_graphs` builds both sides, installs the Python peers in a
# virtual environment of its own, and prints the main table. `benchmark_grid` runs the grid.

set(GRAPHDIM_PEER_NANOFLANN "" CACHE PATH "A folder with the nanoflann.hpp to race, if not the usual")

# graphdim is built as a user would build it; nanoflann gets every advantage.
add_library(race_graphdim MODULE EXCLUDE_FROM_ALL graphdim.cpp)
target_link_libraries(race_graphdim PRIVATE graphdim::graphdim graphdim_warnings)
target_compile_options(race_graphdim PRIVATE -O2)

# To race an earlier release too, name its checkout here.
set(GRAPHDIM_PEER_RELEASE "" CACHE PATH "The checkout of an earlier release")
if(GRAPHDIM_PEER_RELEASE)
  add_library(race_release MODULE graphdim.cpp)
  target_link_libraries(race_release PRIVATE graphdim::graphdim)
  target_include_directories(race_release BEFORE PRIVATE ${GRAPHDIM_PEER_RELEASE}/include)
  target_compile_options(race_release PRIVATE -O2)
  set_target_properties(race_release PROPERTIES CXX_VISIBILITY_PRESET hidden)
  set(release --release)
  set(release_library race_release)
endif()

add_library(race_nanoflann MODULE EXCLUDE_FROM_ALL nanoflann.cpp)
target_link_libraries(race_nanoflann PRIVATE graphdim::graphdim graphdim_warnings)
target_compile_options(race_nanoflann PRIVATE -O3 -march=native)
if(GRAPHDIM_PEER_NANOFLANN)
  target_include_directories(race_nanoflann SYSTEM BEFORE PRIVATE ${GRAPHDIM_PEER_NANOFLANN})
endif()
set_target_properties(race_graphdim race_nanoflann PROPERTIES CXX_VISIBILITY_PRESET hidden)

add_custom_command(OUTPUT peers/installed
  COMMAND python3 -m venv peers
  COMMAND peers/bin/pip install --quiet -r ${CMAKE_CURRENT_SOURCE_DIR}/requirements.txt
  COMMAND ${CMAKE_COMMAND} -E touch peers/installed
  DEPENDS requirements.txt)
function(graphdim_add_race name script)
  add_custom_target(${name}
    COMMAND ${CMAKE_COMMAND} -E env ${ARGN}
            peers/bin/python ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${CMAKE_CURRENT_BINARY_DIR} ${release}
    DEPENDS peers/installed race_graphdim race_nanoflann ${release_library}
    USES_TERMINAL)
endfunction()
graphdim_add_race(benchmark_graphs run.py)
# Idle BLAS threads spin for a while after each fork, which would disturb the short races.
graphdim_add_race(benchmark_grid grid.py OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1)
