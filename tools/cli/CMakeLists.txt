# Reading and writing files. It needs none of the library's heavy headers.
file(GLOB io_sources CONFIGURE_DEPENDS io/*.cpp)
add_library(graphdim_io STATIC ${io_sources})
set_target_properties(graphdim_io PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(graphdim_io PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
find_package(Iconv REQUIRED)
target_link_libraries(graphdim_io
  PUBLIC graphdim::graphdim graphdim_libcsv graphdim_warnings PRIVATE Iconv::Iconv)
