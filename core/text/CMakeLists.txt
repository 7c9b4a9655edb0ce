layerbench_add_library(text
    SOURCES json.cpp message.cpp names.cpp strings.cpp
    PUBLIC nlohmann_json::nlohmann_json)
