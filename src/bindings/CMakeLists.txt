file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(tycho_bindings OBJECT ${sources})
target_include_directories(tycho_bindings SYSTEM PUBLIC ${LUA_INCLUDE_DIRS})
target_compile_definitions(tycho_bindings PUBLIC _DEFAULT_SOURCE TYCHO_VERSION="${PROJECT_VERSION}")
target_link_libraries(tycho_bindings PUBLIC tycho::core)

file(GLOB_RECURSE scripts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scripts/tycho/*.lua)
tycho_embed(tycho_bindings ty_scripts ${PROJECT_SOURCE_DIR}/scripts ${scripts})
file(GLOB stubs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scripts/types/*.lua)
tycho_embed(tycho_bindings ty_type_stubs ${PROJECT_SOURCE_DIR}/scripts ${stubs})

# tycho.so takes Lua's functions from the program that loads it.
add_library(tycho_module MODULE)
target_link_libraries(tycho_module PRIVATE tycho_bindings)
target_link_options(tycho_module PRIVATE LINKER:-z,nodelete) # its allocator outlives Lua's unloading
set_target_properties(tycho_module PROPERTIES
  PREFIX "" OUTPUT_NAME tycho LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
