/* Font files, through FreeType. Each call returns NULL, or the reason it failed. */
#pragma once

#include "core/draw/font.h"

/* The bytes are copied. Characters that the font lacks come from the fallback. */
const char *ty_face_open(const void *bytes, size_t size, ty_face *fallback, ty_face **face);
const char *ty_face_open_default(ty_face **face);
