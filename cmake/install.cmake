include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(TYCHO_MODULE_DIR lib/lua/5.4 CACHE STRING "Where tycho.so goes; stock Lua looks here under /usr and /usr/local")
install(TARGETS tycho_module LIBRARY DESTINATION ${TYCHO_MODULE_DIR})
install(DIRECTORY scripts/types scripts/tycho DESTINATION ${CMAKE_INSTALL_DATADIR}/tycho/stubs)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)

# The C library
set(headers ${CMAKE_INSTALL_INCLUDEDIR}/tycho)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/tycho)
install(TARGETS tycho_core EXPORT tycho INCLUDES DESTINATION ${headers})
install(FILES src/tycho.h DESTINATION ${headers})
install(DIRECTORY src/core DESTINATION ${headers} FILES_MATCHING PATTERN *.h PATTERN *.def)
install(EXPORT tycho NAMESPACE tycho:: FILE tycho-config.cmake DESTINATION ${package})
write_basic_package_version_file(tycho-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/tycho-config-version.cmake DESTINATION ${package})

get_target_property(flags tycho_core INTERFACE_COMPILE_OPTIONS)
list(JOIN flags " " flags)
file(RELATIVE_PATH headers_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR}/tycho)
configure_file(cmake/tycho.pc.in tycho.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/tycho.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(NOT TYCHO_PROGRAM)
  return()
endif()

# The program
add_custom_command(OUTPUT tycho.1 DEPENDS tycho cmake/man_page.lua
  COMMAND tycho ${PROJECT_SOURCE_DIR}/cmake/man_page.lua $<TARGET_FILE:tycho> tycho.1 VERBATIM)
add_custom_target(man_page ALL DEPENDS tycho.1)
install(TARGETS tycho)
install(FILES ${PROJECT_BINARY_DIR}/tycho.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATADIR}/tycho)
install(FILES README.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

# The Debian package
set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Tycho authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY ${PROJECT_DESCRIPTION})
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "The tycho program, a module for stock Lua 5.4, a C library, editor stubs,\nexamples and the manual.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
get_property(CPACK_LATE_LIBRARIES GLOBAL PROPERTY TYCHO_LATE_LIBRARIES)
set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_SOURCE_DIR}/cmake/depends.cmake)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "lua5.4, espeak-ng | speech-dispatcher")
include(CPack)
