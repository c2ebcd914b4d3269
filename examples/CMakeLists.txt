# Each example is one file, and each runs as a test.
set(reproduce_paper_arguments --quick)
foreach(name quick_start own_point_type eigen beyond_one_number graph_statistics custom_calibration
    other_distances time_series reproduce_paper)
  add_executable(example_${name} ${name}.cpp)
  target_link_libraries(example_${name} PRIVATE graphdim::compiled graphdim_warnings)
  if(GRAPHDIM_BUILD_TESTS)
    add_test(NAME example_${name} COMMAND example_${name} ${${name}_arguments})
  endif()
endforeach()
