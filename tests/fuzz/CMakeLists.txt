# docs/fuzzing.md has the commands that build and run these.
option(PETRI_FUZZ "Build the libFuzzer targets, which need the asan preset" OFF)
if(NOT PETRI_FUZZ)
  return()
endif()

# The fuzzer steers by the branches of these.
foreach(reader base life system formats match bots remote serve search find sandbox library)
  target_compile_options(petri_${reader} PRIVATE -fsanitize=fuzzer-no-link)
  # clang refuses the shared precompiled header, which was made without that option.
  set_target_properties(petri_${reader} PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
endforeach()

# One program; the name that it is called by picks the reader.
petri_program(fuzz_any)
target_link_options(fuzz_any PRIVATE -fsanitize=fuzzer)
# petri-mpi has no library, and reading its checkpoints starts no MPI.
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI REQUIRED COMPONENTS CXX)
foreach(name band bit_rows checkpoint split world)
  target_sources(fuzz_any PRIVATE ${PROJECT_SOURCE_DIR}/src/mpi/${name}.cpp)
endforeach()
target_compile_options(fuzz_any PRIVATE -fsanitize=fuzzer-no-link)
target_link_libraries(fuzz_any PRIVATE petri_cli petri_library petri_test_support MPI::MPI_CXX)
foreach(reader rle plaintext life_105 life_106 macrocell apgcode mcell dblife link gzip zip png bmp rule table tree
               network json recovery settings checkpoint invitation relay_talk relay site known catalysts periodic)
  add_custom_command(TARGET fuzz_any POST_BUILD COMMAND ${CMAKE_COMMAND} -E create_symlink fuzz_any fuzz_${reader})
endforeach()
