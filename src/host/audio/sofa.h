/* The system's head-related filters: libmysofa's default set, which is MIT's KEMAR measurements
 * (Gardner and Martin, 1994). */
#pragma once

#include "core/audio/hrtf.h"

/* Takes about a tenth of a second, on any thread. NULL if the set cannot be read; else free() it. */
ty_hrtf *ty_sofa_load(void);
