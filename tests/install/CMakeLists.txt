petri_tests(install)
target_compile_definitions(install_tests PRIVATE PETRI_BUILD_FOLDER="${PROJECT_BINARY_DIR}"
  PETRI_COMPILER="${CMAKE_CXX_COMPILER} ${CMAKE_CXX_FLAGS}")
add_dependencies(install_tests petri core)
