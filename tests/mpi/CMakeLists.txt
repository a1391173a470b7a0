if(NOT PETRI_MPI)
  return()
endif()

petri_tests(mpi petri_cli nlohmann_json::nlohmann_json)
target_compile_definitions(mpi_tests PRIVATE PETRI_PROGRAM="$<TARGET_FILE:petri>")
add_dependencies(mpi_tests petri petri-mpi)
