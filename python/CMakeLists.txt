# The private module graphdim._core. pip builds it through pyproject.toml. A build of CMake's own
# leaves the package in python/ of the build folder, ready for PYTHONPATH.

# Without -DPython_EXECUTABLE, what the build and its tests need goes into the build folder.
if(NOT SKBUILD AND NOT Python_EXECUTABLE)
  set(environment ${CMAKE_CURRENT_BINARY_DIR}/environment)
  set(requirements ${CMAKE_CURRENT_SOURCE_DIR}/tests/requirements.txt)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${requirements})
  if(${requirements} IS_NEWER_THAN ${environment}/complete)
    message(STATUS "graphdim: installing ${requirements} into ${environment}")
    find_package(Python3 3.10 COMPONENTS Interpreter Development.Module)
    execute_process(COMMAND "${Python3_EXECUTABLE}" -m venv ${environment})
    execute_process(COMMAND ${environment}/bin/python -m pip install --quiet --no-compile
      --disable-pip-version-check -r ${requirements} RESULT_VARIABLE failed)
    if(failed OR NOT Python3_FOUND)
      message(WARNING "graphdim: leaving out the Python package, which needs Python 3.10 with its "
        "headers and venv, and a package index")
      add_test(NAME python COMMAND ${CMAKE_COMMAND} -E echo "skipped: the package was not built")
      set_tests_properties(python PROPERTIES SKIP_REGULAR_EXPRESSION skipped)
      return()
    endif()
    file(TOUCH ${environment}/complete)
  endif()
  set(Python_EXECUTABLE ${environment}/bin/python)
endif()

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

if(SKBUILD)  # the binding is checked for warnings where its tests are built
  set(CMAKE_COMPILE_WARNING_AS_ERROR OFF)
endif()
file(GLOB sources CONFIGURE_DEPENDS core/*.cpp)
nanobind_add_module(_core STABLE_ABI NOMINSIZE NB_SUPPRESS_WARNINGS ${sources})
target_link_libraries(_core PRIVATE graphdim::compiled graphdim_warnings)
set_target_properties(_core PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
# Another module in the process may hold another version of the library, or of Eigen.
target_link_options(_core PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)

if(SKBUILD)
  install(TARGETS _core LIBRARY DESTINATION graphdim)
  install(TARGETS graphdim_cli RUNTIME DESTINATION ${SKBUILD_SCRIPTS_DIR})
  return()
endif()

set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/graphdim)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/graphdim)
file(GLOB package CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} graphdim/*.py* graphdim/sklearn)
foreach(entry ${package})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${entry} ${CMAKE_CURRENT_BINARY_DIR}/${entry} SYMBOLIC)
endforeach()

if(GRAPHDIM_BUILD_TESTS)
  # The tests spend their time in the library, so optimising the binding would only slow the build.
  target_compile_options(_core PRIVATE ${graphdim_unoptimized})
  target_link_options(_core PRIVATE ${graphdim_library_first})
  target_compile_options(nanobind-static PRIVATE ${graphdim_unoptimized})
  set_target_properties(nanobind-static PROPERTIES EXPORT_COMPILE_COMMANDS OFF) # not ours to lint
  add_executable(each_method tests/each_method.cpp)
  target_link_libraries(each_method PRIVATE graphdim::compiled graphdim_warnings)
  target_compile_options(each_method PRIVATE ${graphdim_unoptimized})
  add_test(NAME python WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    COMMAND ${Python_EXECUTABLE} -m pytest -q -p no:cacheprovider)
  # The packages were installed uncompiled, so each process would compile them again without a cache.
  set_tests_properties(python PROPERTIES COST 100
    ENVIRONMENT "PYTHONPATH=${CMAKE_CURRENT_BINARY_DIR};PYTHONDONTWRITEBYTECODE="
    ENVIRONMENT_MODIFICATION
      "PATH=path_list_prepend:${PROJECT_BINARY_DIR};PATH=path_list_prepend:${CMAKE_CURRENT_BINARY_DIR}")
endif()
