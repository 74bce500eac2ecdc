target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src/host/display/kerning.c)
