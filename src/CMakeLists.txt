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

# It can be linked into a shared library, such as a Python module. GCC would then stop inlining its
# functions, in case another library replaced them.
set_target_properties(graphdim_compiled PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(graphdim_compiled PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
