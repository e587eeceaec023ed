flyover_module(plan USES world image)
flyover_embed(flyover_plan shipped_scenes ${PROJECT_SOURCE_DIR}/scenes *.toml maps/afternoon.exr)
