add_executable(sweep_operations operations.c)
target_link_libraries(sweep_operations PRIVATE tycho::core)
