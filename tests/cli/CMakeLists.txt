add_executable(test_reading npy.cpp text_layouts.cpp text_columns.cpp text_faults.cpp)
set_target_properties(test_reading PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(test_reading PRIVATE graphdim_io graphdim_test_support)
add_test(NAME reading COMMAND test_reading)
