# The installed tree can be moved: no file in it holds an absolute path of its own.

include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/graphdim)
# In a subproject, CMAKE_INSTALL_DOCDIR is the parent's folder and holds the parent's LICENSE.
set(doc_dir ${CMAKE_INSTALL_DATAROOTDIR}/doc/graphdim)
if(PROJECT_IS_TOP_LEVEL)
  set(doc_dir ${CMAKE_INSTALL_DOCDIR})
endif()

install(DIRECTORY include/graphdim TYPE INCLUDE)
install(FILES LICENSE THIRD_PARTY_NOTICES.md README.md DESTINATION ${doc_dir})

# A fetched dependency travels with graphdim, in a folder where it cannot replace another copy.
set(shipped_dir ${CMAKE_INSTALL_INCLUDEDIR}/graphdim-dependencies)
if(graphdim_fetched_Eigen3)
  install(DIRECTORY ${graphdim_fetched_Eigen3}/Eigen DESTINATION ${shipped_dir})
  install(DIRECTORY ${graphdim_fetched_Eigen3}/unsupported/Eigen DESTINATION ${shipped_dir}/unsupported)
  file(GLOB eigen_licenses ${graphdim_fetched_Eigen3}/COPYING.*)
  install(FILES ${eigen_licenses} DESTINATION ${doc_dir}/eigen)
else()
  string(APPEND pc_requires " eigen3 >= 3.4")
endif()
if(graphdim_fetched_nanoflann)
  install(FILES ${graphdim_fetched_nanoflann}/include/nanoflann.hpp DESTINATION ${shipped_dir})
else()
  string(APPEND pc_requires " nanoflann >= ${graphdim_nanoflann_version}")
endif()
if(graphdim_fetched_Eigen3 OR graphdim_fetched_nanoflann)
  target_include_directories(graphdim INTERFACE $<INSTALL_INTERFACE:${shipped_dir}>)
  set(pc_shipped " -I\${includedir}/graphdim-dependencies")
endif()

install(TARGETS graphdim EXPORT graphdim-targets)
install(EXPORT graphdim-targets NAMESPACE graphdim:: DESTINATION ${package_dir})

# OPTIONAL lets the headers be installed without a build.
set(compiled_file ${CMAKE_STATIC_LIBRARY_PREFIX}graphdim${CMAKE_STATIC_LIBRARY_SUFFIX})
set(pc_files graphdim.pc)
if(GRAPHDIM_BUILD_COMPILED)
  install(TARGETS graphdim_compiled EXPORT graphdim-compiled-targets ARCHIVE OPTIONAL)
  install(EXPORT graphdim-compiled-targets NAMESPACE graphdim:: DESTINATION ${package_dir})
  list(APPEND pc_files graphdim-compiled.pc)
endif()

if(GRAPHDIM_BUILD_CLI)
  # The command keeps finding a libzip or zlib that is outside the system's folders.
  set_target_properties(graphdim_cli PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS graphdim_cli)
endif()

string(COMPARE NOTEQUAL "${graphdim_fetched_Eigen3}" "" ships_eigen)
string(COMPARE NOTEQUAL "${graphdim_fetched_nanoflann}" "" ships_nanoflann)
configure_package_config_file(cmake/graphdim-config.cmake.in graphdim-config.cmake
  INSTALL_DESTINATION ${package_dir} PATH_VARS CMAKE_INSTALL_LIBDIR NO_SET_AND_CHECK_MACRO)
# Before 1.0, a minor version may break a program.
write_basic_package_version_file(graphdim-config-version.cmake
  COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES ${PROJECT_BINARY_DIR}/graphdim-config.cmake
  ${PROJECT_BINARY_DIR}/graphdim-config-version.cmake DESTINATION ${package_dir})

file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(RELATIVE_PATH pc_to_lib ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_FULL_LIBDIR})
foreach(pc_file ${pc_files})
  configure_file(cmake/${pc_file}.in ${pc_file} @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${pc_file} DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)
endforeach()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
  include(CPack)
endif()
