if(NOT PETRI_MPI)
  return()
endif()

set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI REQUIRED COMPONENTS CXX)
petri_program(petri-mpi)
target_link_libraries(petri-mpi PRIVATE petri_cli MPI::MPI_CXX)
set_target_properties(petri-mpi PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
