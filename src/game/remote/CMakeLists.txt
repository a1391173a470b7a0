petri_library(remote petri_match PkgConfig::sodium QUICK_TO_BUILD)
target_link_libraries(petri_remote PRIVATE petri_formats asio PkgConfig::websockets PkgConfig::qrcodegen)
# A browser has no TCP sockets.
set_source_files_properties(connection.cpp PROPERTIES HEADER_FILE_ONLY "${EMSCRIPTEN}")
