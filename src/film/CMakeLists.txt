pkg_check_modules(deflate REQUIRED IMPORTED_TARGET libdeflate)

flyover_module(film USES core image tone scene world render PRIVATE nlohmann_json::nlohmann_json PkgConfig::deflate)
flyover_embed(flyover_film embedded_sweep_page ${CMAKE_CURRENT_SOURCE_DIR}/sweep/page *.html *.css *.js)
