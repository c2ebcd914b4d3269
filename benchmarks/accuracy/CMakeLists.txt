# Built as a user would build them: plain -O2, and header-only.
foreach(part samplers estimate)
  add_library(accuracy_${part} MODULE ${part}.cpp)
  target_link_libraries(accuracy_${part} PRIVATE graphdim::graphdim graphdim_warnings)
  target_compile_options(accuracy_${part} PRIVATE -O2)
endforeach()
