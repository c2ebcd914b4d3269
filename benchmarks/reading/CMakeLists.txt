if(GRAPHDIM_BUILD_CLI)
  add_executable(bench_reading main.cpp)
  target_link_libraries(bench_reading PRIVATE graphdim_io)
endif()
