petri_tests(cli petri_cli nlohmann_json::nlohmann_json)
target_compile_definitions(cli_tests PRIVATE PETRI_PROGRAM="$<TARGET_FILE:petri>")
add_dependencies(cli_tests petri)
if(WIN32)
  # The tests' scripts call it from Linux's shell, and without the display that Wine's OpenGL needs.
  file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/petri CONTENT "#!/bin/sh\nDISPLAY=$WINE_DISPLAY exec wine \"$0.exe\" \"$@\"\n"
    FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endif()
