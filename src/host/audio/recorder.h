/* --wav: the mix as a file of 32-bit floats, which can also be listened to while it is written. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct ty_recorder ty_recorder;

/* Failures are reported on stderr. */
ty_recorder *ty_recorder_open(const char *path);
void ty_recorder_write(ty_recorder *recorder, const float *frames, size_t count);

/* False if the file is not complete. */
bool ty_recorder_close(ty_recorder *recorder);

/* A ty_device_source that plays what has been written. */
void ty_recorder_monitor(void *recorder, float *out, size_t frames);
