find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(flyover ${sources})
set_target_properties(flyover PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(flyover PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
# Commands only parse, call and print, and these two header libraries are slow to optimise.
target_compile_options(flyover PRIVATE -O0)
foreach(module IN LISTS FLYOVER_MODULES)
    if(TARGET flyover_${module})
        target_link_libraries(flyover PRIVATE flyover_${module})
    endif()
endforeach()
