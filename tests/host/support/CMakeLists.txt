# Stock Lua loads this, so it is built without the sanitizers.
pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)
add_library(test_png MODULE png.c)
target_include_directories(test_png SYSTEM PRIVATE ${LUA_INCLUDE_DIRS})
target_link_libraries(test_png PRIVATE PkgConfig::STB)
target_compile_options(test_png PRIVATE -fno-sanitize=all)
target_link_options(test_png PRIVATE -fno-sanitize=all)
set_target_properties(test_png PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
