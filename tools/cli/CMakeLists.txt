# Reading and writing files. It needs none of the library's heavy headers.
file(GLOB_RECURSE io_sources CONFIGURE_DEPENDS io/*.cpp)
add_library(graphdim_io STATIC ${io_sources})
set_target_properties(graphdim_io PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(graphdim_io PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(graphdim_io
  PUBLIC graphdim::compiled graphdim_warnings
  PRIVATE Iconv::Iconv ZLIB::ZLIB libzip::zip FastFloat::fast_float nlohmann_json::nlohmann_json)

# Three units, so that CLI11, the JSON library and the library's headers are each compiled once.
file(GLOB show_sources CONFIGURE_DEPENDS show/*.cpp)
add_library(graphdim_show OBJECT ${show_sources})
target_link_libraries(graphdim_show PRIVATE graphdim_io nlohmann_json::nlohmann_json)

file(GLOB command_sources CONFIGURE_DEPENDS commands/*.cpp)
add_library(graphdim_commands OBJECT ${command_sources})
target_link_libraries(graphdim_commands PRIVATE graphdim_io graphdim::compiled graphdim_warnings)

add_executable(graphdim_cli main.cpp arguments.cpp)
target_link_libraries(graphdim_cli
  PRIVATE graphdim_io graphdim_show graphdim_commands CLI11::CLI11)
set_target_properties(graphdim_show graphdim_commands graphdim_cli
  PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_target_properties(graphdim_cli
  PROPERTIES OUTPUT_NAME graphdim RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# Arguments are parsed once, and optimising CLI11 would only slow the build.
target_compile_options(graphdim_cli PRIVATE ${graphdim_unoptimized})
target_link_options(graphdim_cli PRIVATE ${graphdim_library_first})
