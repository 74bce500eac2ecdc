#include "host/clock.h"

#include <math.h>
#include <poll.h>
#include <time.h>

double ty_clock_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

bool ty_clock_wait(double until, int descriptor) {
    double seconds = fmax(until - ty_clock_now(), 0);
    if (seconds == 0 && descriptor < 0) return false;
    struct timespec timeout = {(time_t)seconds, (long)(fmod(seconds, 1) * 1e9)};
    struct pollfd readable = {.fd = descriptor, .events = POLLIN};
    return ppoll(&readable, 1, &timeout, NULL) > 0;
}
