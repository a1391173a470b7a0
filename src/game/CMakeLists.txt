petri_library(game petri_library petri_system nlohmann_json::nlohmann_json)
