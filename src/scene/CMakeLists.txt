flyover_module(scene USES config tone PUBLIC glm::glm)
