pkg_check_modules(MYSOFA REQUIRED IMPORTED_TARGET libmysofa)
target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src/host/audio/sofa.c)
target_link_libraries(${target} PRIVATE PkgConfig::MYSOFA)
