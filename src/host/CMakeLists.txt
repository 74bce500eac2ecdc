if(NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/main.c)
  return()
endif()

find_package(Threads REQUIRED)
find_library(LUA_ARCHIVE liblua5.4.a HINTS ${LUA_LIBRARY_DIRS} REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET
  sdl2 epoxy freetype2 stb sndfile libmysofa speech-dispatcher physfs assimp libedit)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(tycho ${sources})
target_link_libraries(tycho PRIVATE
  tycho_bindings ${LUA_ARCHIVE} PkgConfig::LIBRARIES Threads::Threads ${CMAKE_DL_LIBS})

# Exporting Lua's functions lets games load C modules.
set_target_properties(tycho PROPERTIES ENABLE_EXPORTS ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_options(tycho PRIVATE LINKER:--as-needed)

include(display/assets.cmake)
