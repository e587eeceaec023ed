set(FLYOVER_TEST_TIMEOUT_S 600 CACHE STRING "How long the longest test may take")

find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(flyover_test_support STATIC ${support_sources})
target_include_directories(flyover_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(flyover_test_support
    PUBLIC flyover_core GTest::gmock GTest::gtest_main rapidcheck nlohmann_json::nlohmann_json)
# Tests spend their time in the product, so optimising them only slows the build.
target_compile_options(flyover_test_support PUBLIC -O0)
set_property(SOURCE support/places.cpp PROPERTY COMPILE_DEFINITIONS
    FLYOVER_SOURCE_DIR="${PROJECT_SOURCE_DIR}" FLYOVER_BINARY_DIR="${PROJECT_BINARY_DIR}")

# One program for each module's folder. Those in cli/ run the flyover program, and may use any module to
# make its input and read its output.
set(libraries)
foreach(module IN LISTS FLYOVER_MODULES)
    if(TARGET flyover_${module} AND NOT module STREQUAL library)
        list(APPEND libraries flyover_${module})
    endif()
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${module}/*.cpp)
    if(NOT sources)
        continue()
    endif()
    add_executable(${module}_test ${sources})
    if(module STREQUAL "cli")
        target_link_libraries(cli_test PRIVATE flyover_test_support ${libraries})
        add_dependencies(cli_test flyover flyover-compare)
    else()
        target_link_libraries(${module}_test PRIVATE flyover_test_support flyover_${module})
    endif()
    gtest_discover_tests(${module}_test TEST_PREFIX ${module}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
        PROPERTIES TIMEOUT ${FLYOVER_TEST_TIMEOUT_S} ENVIRONMENT RC_PARAMS=seed=1)
endforeach()

flyover_add_suite(golden SUITE ${PROJECT_SOURCE_DIR}/golden/suite.toml OPTIONS --jobs 2)
set(assembled ${PROJECT_BINARY_DIR}/assembled-shaders)
set_tests_properties(golden PROPERTIES PROCESSORS 2 TIMEOUT ${FLYOVER_TEST_TIMEOUT_S}
    ENVIRONMENT FLYOVER_DUMP_SHADERS=${assembled} FIXTURES_REQUIRED no-shaders FIXTURES_SETUP shaders)
# What a GPU would be asked to do, on llvmpipe.
add_test(NAME golden.gpu-path COMMAND flyover test ${PROJECT_SOURCE_DIR}/golden/suite.toml --jobs 2
    --filter mountain-lake --filter samples --report ${PROJECT_BINARY_DIR}/report-gpu-path)
set_tests_properties(golden.gpu-path PROPERTIES PROCESSORS 2 TIMEOUT ${FLYOVER_TEST_TIMEOUT_S}
    ENVIRONMENT "FLYOVER_DUMP_SHADERS=${assembled};FLYOVER_GPU_PATH=1"
    FIXTURES_REQUIRED no-shaders FIXTURES_SETUP shaders)
add_test(NAME shaders.clear COMMAND sh -c [[rm -rf "$0" && mkdir "$0"]] ${assembled})
set_tests_properties(shaders.clear PROPERTIES FIXTURES_SETUP no-shaders)
add_test(NAME shaders.validate
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/shaders/validate ${PROJECT_SOURCE_DIR}/shaders ${assembled})
set_tests_properties(shaders.validate PROPERTIES FIXTURES_REQUIRED shaders)

# Every example of the manual, a page at a time.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(page IN LISTS pages)
    get_filename_component(name ${page} NAME_WE)
    add_test(NAME docs.${name}
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/docs/examples.py --flyover $<TARGET_FILE:flyover> ${page})
    set_tests_properties(docs.${name} PROPERTIES TIMEOUT ${FLYOVER_TEST_TIMEOUT_S})
endforeach()

file(GLOB_RECURSE python_tests CONFIGURE_DEPENDS test_*.py)
foreach(file IN LISTS python_tests)
    get_filename_component(name ${file} NAME_WE)
    add_test(NAME python.${name} COMMAND /usr/bin/python3 -B -m pytest -q -p no:cacheprovider ${file})
    set_tests_properties(python.${name} PROPERTIES TIMEOUT ${FLYOVER_TEST_TIMEOUT_S}
        ENVIRONMENT "FLYOVER_BUILD=${PROJECT_BINARY_DIR};PYTHONPATH=${PROJECT_BINARY_DIR}/python")
endforeach()

add_test(NAME package.install-and-use
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/install-and-use ${PROJECT_BINARY_DIR})
add_test(NAME golden.seeded-faults-apply COMMAND ${PROJECT_SOURCE_DIR}/ci/seeded-faults --check)
