/* The sound card, through SDL. A thread of its own opens it, and opens it again when it has been away. */
#pragma once

#include <stddef.h>

typedef struct ty_device ty_device;

/* Fills interleaved stereo at TY_MIX_RATE. While there is no card, `out` is NULL and time goes on as if
 * there were one. Calls come from other threads, but never two at once. */
typedef void (*ty_device_source)(void *user, float *out, size_t frames);

/* Returns at once; NULL if out of memory. */
ty_device *ty_device_open(ty_device_source source, void *user);
void ty_device_close(ty_device *device);
