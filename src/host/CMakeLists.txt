find_package(Threads REQUIRED)
find_library(LUA_ARCHIVE liblua5.4.a HINTS ${LUA_LIBRARY_DIRS} REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET
  epoxy freetype2 stb sndfile libmysofa speech-dispatcher physfs minizip zlib libedit)

# With Lua's code in a section of its own, an address tells whether Lua is running; see mods/sampler.c.
set(lua_archive ${CMAKE_CURRENT_BINARY_DIR}/liblua.a)
add_custom_command(
  OUTPUT ${lua_archive}
  COMMAND ${CMAKE_OBJCOPY} --rename-section .text=lua_text ${LUA_ARCHIVE} ${lua_archive}
  DEPENDS ${LUA_ARCHIVE}
  VERBATIM)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(tycho ${sources} ${lua_archive})
target_link_libraries(tycho PRIVATE
  tycho_bindings ${lua_archive} PkgConfig::LIBRARIES Threads::Threads ${CMAKE_DL_LIBS})
target_compile_definitions(tycho PRIVATE _GNU_SOURCE)

file(GLOB_RECURSE scripts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scripts/host/*.lua)
tycho_embed(tycho ty_host_scripts ${PROJECT_SOURCE_DIR}/scripts ${scripts})
file(GLOB_RECURSE templates CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scripts/templates/*)
tycho_embed(tycho ty_templates ${PROJECT_SOURCE_DIR}/scripts/templates ${templates})

# See repeatable.c, interrupt.c and mods/guard.c.
target_link_options(tycho PRIVATE LINKER:--wrap=luaS_hash LINKER:--wrap=lua_resume LINKER:--wrap=lua_resetthread)

# Exporting Lua's functions lets games load C modules.
set_target_properties(tycho PROPERTIES ENABLE_EXPORTS ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_options(tycho PRIVATE LINKER:--as-needed)

include(late_libraries.cmake)
tycho_link_late(tycho sdl2 SDL_)
tycho_link_late(tycho assimp ai)
tycho_link_late(tycho jansson json_)

include(display/assets.cmake)
