# SDL brings some fifty other libraries, which take longer to load than most scripts take to run.
# tycho_link_late(TARGET PACKAGE PREFIX) has one loaded at the first call to any of its functions whose names
# start with PREFIX; see late_libraries.c. Other processors link it in the ordinary way.
function(tycho_link_late target package prefix)
  pkg_check_modules(LATE_${package} REQUIRED IMPORTED_TARGET ${package})
  list(GET LATE_${package}_LINK_LIBRARIES 0 library)
  execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${library} OUTPUT_VARIABLE headers ERROR_QUIET)
  if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64 OR NOT headers MATCHES "SONAME +([^\n]+)")
    target_link_libraries(${target} PRIVATE PkgConfig::LATE_${package})
    return()
  endif()
  set(soname ${CMAKE_MATCH_1})
  set_property(GLOBAL APPEND PROPERTY TYCHO_LATE_LIBRARIES ${library})

  execute_process(COMMAND ${CMAKE_NM} -D --defined-only ${library} OUTPUT_VARIABLE symbols)
  string(REGEX MATCHALL " T ${prefix}[A-Za-z0-9_]+" functions "${symbols}")
  list(TRANSFORM functions REPLACE " T (.+)" "TY_LATE_FUNCTION(\"\\1\", \"${soname}\");")
  string(REPLACE ";;" ";\n" text "${functions}")
  set(output ${CMAKE_CURRENT_BINARY_DIR}/late_${package}.c)
  file(CONFIGURE OUTPUT ${output} CONTENT "#include \"host/late_libraries.h\"\n${text}\n")
  target_sources(${target} PRIVATE ${output})
  target_include_directories(${target} SYSTEM PRIVATE ${LATE_${package}_INCLUDE_DIRS})
endfunction()
