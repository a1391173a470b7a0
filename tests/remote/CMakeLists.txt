petri_tests(remote petri_remote petri_reference nlohmann_json::nlohmann_json)
