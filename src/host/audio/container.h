/* What libsndfile does not tell about a sound file, or tells too late. */
#pragma once

#include <sndfile.h>

#include "host/audio/decoder.h"

typedef enum { TY_CONTAINER_NONE, TY_CONTAINER_PLAIN, TY_CONTAINER_OGG, TY_CONTAINER_MPEG } ty_container;

/* By the first bytes, whatever the file's name. The library's many other parsers never see a file. */
ty_container ty_container_of(const ty_byte_source *source);

/* Whether the last whole page is one that ends a stream. */
bool ty_ogg_is_complete(const ty_byte_source *source);

/* Whether a WAV or AIFF file holds fewer samples than it declares. */
bool ty_pcm_is_cut_off(SNDFILE *file);
