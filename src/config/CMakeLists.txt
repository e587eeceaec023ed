find_package(tomlplusplus REQUIRED)

flyover_module(config USES core PRIVATE nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)
set_property(SOURCE json_schema.cpp PROPERTY COMPILE_OPTIONS -O0)
