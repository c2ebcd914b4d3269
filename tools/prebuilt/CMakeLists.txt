add_library(graphdim_prebuilt STATIC EXCLUDE_FROM_ALL search.cpp eigen.cpp)
target_link_libraries(graphdim_prebuilt PUBLIC graphdim::graphdim graphdim_warnings)
if(NOT MSVC)
  target_compile_options(graphdim_prebuilt
    INTERFACE "SHELL:-include \"${CMAKE_CURRENT_SOURCE_DIR}/prebuilt.hpp\"")
endif()
