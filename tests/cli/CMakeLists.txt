add_executable(test_reading
  formats.cpp npy.cpp text_columns.cpp text_faults.cpp text_layouts.cpp text_rows.cpp)
add_executable(test_command estimate.cpp files.cpp geometry.cpp neighborhoods.cpp outputs.cpp
  report.cpp spectrum.cpp)
foreach(program test_reading test_command)
  set_target_properties(${program} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_link_libraries(${program} PRIVATE graphdim_io graphdim_test_support ZLIB::ZLIB)
endforeach()
target_link_libraries(test_command PRIVATE nlohmann_json::nlohmann_json)
target_compile_definitions(test_command PRIVATE GRAPHDIM_COMMAND="$<TARGET_FILE:graphdim_cli>")
# The time goes into the command, not into these tests.
target_compile_options(test_command PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)
add_dependencies(test_command graphdim_cli)

target_compile_options(test_reading PRIVATE ${graphdim_unoptimized})
target_compile_definitions(test_reading
  PRIVATE GRAPHDIM_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")

add_test(NAME reading COMMAND test_reading)
add_test(NAME command COMMAND test_command "~[browser]")
add_test(NAME report_in_browser COMMAND test_command "[browser]")
set_tests_properties(report_in_browser PROPERTIES SKIP_REGULAR_EXPRESSION "skipped: no Chromium")
