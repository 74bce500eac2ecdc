# assimp is opened by its soname when the first model loads, so only its headers are used here.
pkg_check_modules(ASSIMP REQUIRED assimp)
string(REGEX MATCH "^[0-9]+" assimp_major ${ASSIMP_VERSION})
set_target_properties(tycho PROPERTIES ASSIMP_MAJOR ${assimp_major}) # for the package
target_include_directories(tycho SYSTEM PRIVATE ${ASSIMP_INCLUDE_DIRS})
set_source_files_properties(model/assimp.c PROPERTIES
  COMPILE_DEFINITIONS TY_ASSIMP_LIBRARY="libassimp.so.${assimp_major}")

pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
target_link_libraries(tycho PRIVATE PkgConfig::JANSSON)
