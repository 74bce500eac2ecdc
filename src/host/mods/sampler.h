/* A signal at intervals of the main thread's CPU time. Time asleep, suspended or waiting for a core is none.
 */
#pragma once

#include <stdbool.h>

/* Seconds. A longer gap is not work that anybody did here, but a virtual machine that was paused, or the
 * like. */
#define TY_LONGEST_SAMPLE 0.02

double ty_cpu_seconds(void);

/* `sample` runs in the handler, with the seconds since the last one. Returns NULL, or why it cannot start. */
const char *ty_sampler_start(void (*sample)(double seconds));
void ty_sampler_stop(void);

/* Takes a sample now, with CPU time added that another process spent while this thread waited for it. */
void ty_sampler_count(double seconds);

/* For `sample`: whether it has interrupted Lua's own code, or the C library at work for that. */
bool ty_sampler_is_in_lua(void);

/* After a jump out of `sample`. */
void ty_sampler_leave_handler(void);
