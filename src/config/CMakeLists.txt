find_package(tomlplusplus REQUIRED)

flyover_module(config USES core PRIVATE tomlplusplus::tomlplusplus)
