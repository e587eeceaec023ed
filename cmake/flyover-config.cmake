# find_package(flyover) gives the target flyover::flyover and the function flyover_add_suite.
include("${CMAKE_CURRENT_LIST_DIR}/FlyoverTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/FlyoverSuite.cmake")
