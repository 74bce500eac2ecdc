# tycho_embed(TARGET SYMBOL BASE FILE...) compiles files into a target as the array
# `const ty_embedded_file SYMBOL[]` of core/embedded.h. Each is named by its path below BASE.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(tycho_embed target symbol base)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
    add_custom_command(
      OUTPUT ${output}
      COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} -DSYMBOL=${symbol} -DBASE=${base} "-DFILES=${ARGN}"
              -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      VERBATIM)
    target_sources(${target} PRIVATE ${output})
  endfunction()
  return()
endif()

set(text "#include \"core/embedded.h\"\nconst ty_embedded_file ${SYMBOL}[] = {\n")
foreach(path IN LISTS FILES)
  file(RELATIVE_PATH name ${BASE} ${path})
  file(READ ${path} hex HEX)
  string(LENGTH "${hex}" digits)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
  string(APPEND text "{\"${name}\", \"${bytes}\", ${digits} / 2},\n")
endforeach()
file(WRITE ${OUTPUT} "${text}{0}};\n")
