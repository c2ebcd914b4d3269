# One program a source file: calibrate_NAME regenerates the tables of NAME.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source ${sources})
  cmake_path(GET source STEM name)
  add_executable(calibrate_${name} ${source})
  target_link_libraries(calibrate_${name} PRIVATE graphdim::compiled graphdim_warnings)
endforeach()
