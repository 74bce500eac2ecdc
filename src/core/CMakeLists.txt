file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(tycho_core STATIC ${sources})
add_library(tycho::core ALIAS tycho_core)
target_include_directories(tycho_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
set_target_properties(tycho_core PROPERTIES EXPORT_NAME core)
target_link_libraries(tycho_core PUBLIC m)

# The math is inline, so its users need these too. Without contraction every processor gives the same
# bits. The other two change no value: they let square roots and selects vectorise.
target_compile_options(tycho_core PUBLIC -ffp-contract=off -fno-math-errno -fno-trapping-math)
