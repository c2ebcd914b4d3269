# Each dependency's headers as system headers, except those that the compiler finds by itself.
set(folders $<TARGET_PROPERTY:Eigen3::Eigen,INTERFACE_INCLUDE_DIRECTORIES>
  $<TARGET_PROPERTY:nanoflann::nanoflann,INTERFACE_INCLUDE_DIRECTORIES>)
list(JOIN folders "$<SEMICOLON>" folders)
set(includes "-isystem$<JOIN:$<FILTER:${folders},EXCLUDE,^/usr/include$>, -isystem>")

foreach(way moved-prefix archive fetch-content subdirectory pkg-config bare-include compile-errors)
  add_test(NAME packaging/${way}
    COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/consume.sh ${way} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
  set_tests_properties(packaging/${way} PROPERTIES SKIP_RETURN_CODE 77
    ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};INCLUDES=${includes}")
endforeach()

# Too slow for every run: `cmake --build build --target check_each_header`.
add_custom_target(check_each_header
  COMMAND ${CMAKE_COMMAND} -E env CXX=${CMAKE_CXX_COMPILER} "INCLUDES=${includes}"
    sh ${CMAKE_CURRENT_SOURCE_DIR}/consume.sh each-header ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}
  VERBATIM)
