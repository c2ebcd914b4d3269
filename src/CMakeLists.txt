# The bodies in the .ipp files, compiled once. core/config.hpp explains the scheme.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(graphdim_compiled STATIC ${sources})
add_library(graphdim::compiled ALIAS graphdim_compiled)
target_compile_definitions(graphdim_compiled PUBLIC GRAPHDIM_COMPILED)
target_link_libraries(graphdim_compiled
  PUBLIC graphdim::graphdim PRIVATE $<BUILD_INTERFACE:graphdim_warnings>)
set_target_properties(graphdim_compiled PROPERTIES OUTPUT_NAME graphdim EXPORT_NAME compiled)
if(NOT GRAPHDIM_BUILD_COMPILED)
  set_target_properties(graphdim_compiled PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

# Files that share most of their headers are compiled together. The vector kernels and the default
# method have little in common with the rest, and stay apart.
set_target_properties(graphdim_compiled
  PROPERTIES UNITY_BUILD ${GRAPHDIM_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP methods)
set_source_files_properties(points.cpp graph.cpp inputs.cpp PROPERTIES UNITY_GROUP inputs)
set_source_files_properties(settings.cpp plans.cpp report.cpp PROPERTIES UNITY_GROUP plans)
set_source_files_properties(default.cpp kernels.cpp linalg.cpp search.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# It can be linked into a shared library, such as a Python module. GCC would then stop inlining its
# functions, in case another library replaced them.
set_target_properties(graphdim_compiled PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(graphdim_compiled PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
