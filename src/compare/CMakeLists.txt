flyover_module(compare USES core config image PRIVATE nlohmann_json::nlohmann_json)
