set(environment CXX=${CMAKE_CXX_COMPILER} "CXXFLAGS=${CMAKE_CXX_FLAGS}"
  EIGEN=$<TARGET_PROPERTY:Eigen3::Eigen,INTERFACE_INCLUDE_DIRECTORIES>
  NANOFLANN=$<TARGET_PROPERTY:nanoflann::nanoflann,INTERFACE_INCLUDE_DIRECTORIES>)
set(consume sh ${CMAKE_CURRENT_SOURCE_DIR}/consume.sh ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})

foreach(way bare-include moved-prefix archive fetch-content subdirectory fetched-dependencies
    pkg-config compile-errors)
  add_test(NAME packaging/${way} COMMAND ${CMAKE_COMMAND} -E env ${environment} ${consume} ${way})
  set_tests_properties(packaging/${way} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
# The longest test starts first.
set_tests_properties(packaging/bare-include PROPERTIES COST 100)
# Each of these writes install_manifest.txt in the build folder.
set_tests_properties(packaging/moved-prefix packaging/archive packaging/pkg-config
  PROPERTIES RESOURCE_LOCK install)

# Too slow for every run, so CI builds them as targets.
add_custom_target(check_mixed_flags
  COMMAND ${CMAKE_COMMAND} -E env ${environment} ${consume} mixed-flags VERBATIM)
add_custom_target(check_each_header
  COMMAND ${CMAKE_COMMAND} -E env ${environment} ${consume} each-header VERBATIM)
