layerbench_add_library(text PUBLIC nlohmann_json::nlohmann_json)
