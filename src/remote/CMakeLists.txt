petri_library(remote petri_game PkgConfig::sodium)
target_link_libraries(petri_remote PRIVATE asio)
