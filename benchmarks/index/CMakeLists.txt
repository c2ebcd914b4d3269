add_executable(benchmark_index index.cpp)
target_link_libraries(benchmark_index PRIVATE graphdim::compiled graphdim_warnings)
