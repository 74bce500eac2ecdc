add_library(textbook MODULE textbook.c)
target_include_directories(textbook SYSTEM PRIVATE ${LUA_INCLUDE_DIRS})
target_link_libraries(textbook PRIVATE tycho::core)
set_target_properties(textbook PROPERTIES PREFIX "" C_VISIBILITY_PRESET default)
