flyover_module(core PUBLIC fmt::fmt Threads::Threads PRIVATE TBB::tbb)
set_property(SOURCE version.cpp PROPERTY COMPILE_DEFINITIONS FLYOVER_VERSION="${PROJECT_VERSION}")
