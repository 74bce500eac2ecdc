pkg_check_modules(BULLET REQUIRED IMPORTED_TARGET bullet)
add_executable(physics_bullet bullet.cpp)
target_link_libraries(physics_bullet PRIVATE PkgConfig::BULLET)

add_executable(physics_core core.c)
target_link_libraries(physics_core PRIVATE tycho::core)
