file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(graphdim_compiled STATIC ${sources})
add_library(graphdim::compiled ALIAS graphdim_compiled)
target_compile_definitions(graphdim_compiled PUBLIC GRAPHDIM_COMPILED)
target_link_libraries(graphdim_compiled
  PUBLIC graphdim::graphdim PRIVATE $<BUILD_INTERFACE:graphdim_warnings>)
set_target_properties(graphdim_compiled PROPERTIES POSITION_INDEPENDENT_CODE ON)
