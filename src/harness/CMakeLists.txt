find_package(pugixml REQUIRED)

flyover_module(harness USES core config image compare PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml)
flyover_embed(flyover_harness report_page_files ${CMAKE_CURRENT_SOURCE_DIR}/page *.html *.css *.js)
