add_executable(kernel_fused fused.c)
target_link_libraries(kernel_fused PRIVATE tycho::core)
