# The built-in font and the GLSL go into the program, which then needs no file to draw.
find_file(TYCHO_FONT DejaVuSans.ttf REQUIRED DOC "The built-in font"
  PATHS /usr/share/fonts /usr/local/share/fonts PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF)
get_filename_component(font_folder ${TYCHO_FONT} DIRECTORY)
tycho_embed(tycho ty_embedded_fonts ${font_folder} ${TYCHO_FONT})

file(GLOB shaders CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/shaders/*.glsl)
tycho_embed(tycho ty_embedded_shaders ${CMAKE_CURRENT_LIST_DIR}/shaders ${shaders})
