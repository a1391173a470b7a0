file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(petri ${sources})
target_link_libraries(petri PRIVATE petri_cli petri_ui PkgConfig::xcb)
set_target_properties(petri PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
