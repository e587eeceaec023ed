pkg_check_modules(ERFA REQUIRED IMPORTED_TARGET erfa)
pkg_check_modules(KISSFFT REQUIRED IMPORTED_TARGET kissfft-float)

flyover_module(world USES scene assets PUBLIC glm::glm PRIVATE TBB::tbb PkgConfig::ERFA PkgConfig::KISSFFT)
