# Someone else's renderer, tested with an installed flyover.
cmake_minimum_required(VERSION 3.16)
project(consumer LANGUAGES NONE)
enable_testing()

find_package(flyover 0.1 REQUIRED)
add_custom_target(renderer ALL COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_SOURCE_DIR}/picture.png drawn.png)
flyover_add_suite(pictures SUITE golden/suite.toml DEFINE cmake=${CMAKE_COMMAND} DEPENDS renderer)
