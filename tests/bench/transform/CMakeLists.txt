add_executable(transform_bench main.c cglm.c tycho.c)
target_compile_definitions(transform_bench PRIVATE _DEFAULT_SOURCE)
target_link_libraries(transform_bench PRIVATE tycho::core)

# The peer gets this processor's instructions and fused multiply-add; Tycho is as it ships.
set_source_files_properties(cglm.c PROPERTIES COMPILE_OPTIONS "-march=native;-ffp-contract=fast")
