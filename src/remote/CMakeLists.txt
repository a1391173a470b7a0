petri_library(remote petri_game PkgConfig::sodium)
target_include_directories(petri_remote SYSTEM PRIVATE ${asio_folder})
