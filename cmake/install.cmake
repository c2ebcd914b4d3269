# The installed tree can be moved: no file in it holds an absolute path of its own.

include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/graphdim)

install(DIRECTORY include/graphdim TYPE INCLUDE)
install(FILES LICENSE README.md TYPE DOC)

# A fetched dependency travels with graphdim, in a folder where it cannot replace another copy.
set(shipped_dir ${CMAKE_INSTALL_INCLUDEDIR}/graphdim-dependencies)
set(package_dependencies Threads)
foreach(name Eigen3 nanoflann)
  string(TOLOWER ${name} pc_name)
  if(graphdim_ships_${name})
    install(DIRECTORY ${graphdim_ships_${name}} DESTINATION ${shipped_dir})
    target_include_directories(graphdim INTERFACE $<INSTALL_INTERFACE:${shipped_dir}>)
    set(pc_shipped " -I\${includedir}/graphdim-dependencies")
  else()
    list(APPEND package_dependencies ${name})
    string(APPEND pc_requires " ${pc_name}")
  endif()
endforeach()

install(TARGETS graphdim EXPORT graphdim-targets)
install(EXPORT graphdim-targets NAMESPACE graphdim:: DESTINATION ${package_dir})
configure_file(cmake/graphdim-config.cmake.in graphdim-config.cmake @ONLY)
write_basic_package_version_file(graphdim-config-version.cmake
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES ${PROJECT_BINARY_DIR}/graphdim-config.cmake
  ${PROJECT_BINARY_DIR}/graphdim-config-version.cmake DESTINATION ${package_dir})

file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig
  ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/graphdim.pc.in graphdim.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/graphdim.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
  include(CPack)
endif()
