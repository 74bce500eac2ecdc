-- `luarocks --lua-version 5.4 make`, in a checkout, builds the module alone: it needs no SDL.
rockspec_format = "3.0"
package = "tycho"
version = "dev-1"
source = { url = "git+file://." }
description = {
  summary = "Vectors, quaternions, matrices, easing, physics and array kernels for Lua 5.4",
  license = "MIT",
}
dependencies = { "lua >= 5.4, < 5.5" }
build = {
  type = "cmake",
  variables = {
    CMAKE_INSTALL_PREFIX = "$(PREFIX)",
    TYCHO_PROGRAM = "OFF",
    TYCHO_LUA_HEADERS = "$(LUA_INCDIR)",
    TYCHO_MODULE_DIR = "$(LIBDIR)",
  },
  copy_directories = {},
}
