# Header-only, so that the library's own parsers are instrumented too.
get_target_property(io_sources graphdim_io SOURCES)
get_target_property(io_libraries graphdim_io LINK_LIBRARIES)
list(REMOVE_ITEM io_libraries graphdim::compiled)

add_executable(fuzz_reader reader.cpp ${io_sources})
target_link_libraries(fuzz_reader PRIVATE ${io_libraries})
add_executable(fuzz_calibration calibration.cpp)

set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
foreach(fuzzer fuzz_reader fuzz_calibration)
  set_target_properties(${fuzzer} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(${fuzzer} PRIVATE ${PROJECT_SOURCE_DIR}/tools/cli)
  target_link_libraries(${fuzzer} PRIVATE graphdim::graphdim)
  target_compile_options(${fuzzer} PRIVATE -O1 -g1 ${sanitizers})
  target_link_options(${fuzzer} PRIVATE ${sanitizers})
endforeach()
