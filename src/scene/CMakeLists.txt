flyover_module(scene USES config PUBLIC glm::glm)
if(TARGET flyover_tone)
    target_link_libraries(flyover_scene PUBLIC flyover_tone)
endif()
