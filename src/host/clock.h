/* Real time. */
#pragma once

#include <stdbool.h>

/* Seconds since some fixed moment. Safe in a signal handler. */
double ty_clock_now(void);

/* Sleeps until that time, a signal, or something to read on `descriptor` (-1 for none); true for the last. */
bool ty_clock_wait(double until, int descriptor);
