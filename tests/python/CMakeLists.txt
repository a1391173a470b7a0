if(NOT PETRI_PYTHON)
  return()
endif()

find_package(Python REQUIRED COMPONENTS Interpreter)
set(path "PATH=$<TARGET_FILE_DIR:petri>:$ENV{PATH}")
file(GLOB files CONFIGURE_DEPENDS *_test.py)
foreach(file IN LISTS files)
  cmake_path(GET file STEM name)
  add_test(NAME Python.${name} COMMAND Python::Interpreter -B -m pytest -q --tb=short -p no:cacheprovider ${file})
  set_tests_properties(Python.${name} PROPERTIES TIMEOUT 600
    ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python;XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/tests/cache;${path}")
endforeach()
