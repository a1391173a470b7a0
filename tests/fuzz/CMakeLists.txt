# docs/fuzzing.md has the commands that build and run these.
option(PETRI_FUZZ "Build the libFuzzer targets, which need clang" OFF)
if(NOT PETRI_FUZZ)
  return()
endif()

# The parsers are compiled again here, as the fuzzer needs them instrumented.
file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/life/*.cpp ${PROJECT_SOURCE_DIR}/src/formats/*.cpp)
add_library(fuzzed STATIC ${sources})
set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
target_compile_options(fuzzed PUBLIC ${sanitizers} -O1 -gline-tables-only)
target_compile_definitions(fuzzed PUBLIC _GLIBCXX_ASSERTIONS)
target_link_options(fuzzed PUBLIC ${sanitizers})
target_link_libraries(fuzzed PUBLIC petri_options fmt::fmt ZLIB::ZLIB PkgConfig::libzip PkgConfig::stb petri_system)

# One program; the name that it is called by picks the parser.
add_executable(fuzz_any fuzz_parsers.cpp)
target_link_libraries(fuzz_any PRIVATE fuzzed)
foreach(parser rle plaintext life_105 life_106 macrocell apgcode mcell dblife gzip zip png bmp rule table tree)
  add_custom_command(TARGET fuzz_any POST_BUILD COMMAND ${CMAKE_COMMAND} -E create_symlink fuzz_any fuzz_${parser})
endforeach()
