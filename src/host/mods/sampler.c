#include "host/mods/sampler.h"

#include <errno.h>
#include <execinfo.h>
#include <math.h>
#include <signal.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#ifndef sigev_notify_thread_id
#define sigev_notify_thread_id _sigev_un._tid
#endif

enum { INTERVAL_NANOSECONDS = 2000000, MOST_FRAMES = 24 };

/* From the linker. The build puts Lua's code in a section of its own. */
extern const char __executable_start[], etext[], __start_lua_text[], __stop_lua_text[];

static timer_t timer;
static void (*take_sample)(double);
static double last_sample;
static volatile double elsewhere;  /* seconds that are yet to be counted */
static const void *handler_return; /* into the code that ends a signal */

double ty_cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void on_timer(int number) {
    (void)number;
    int saved = errno;
    double now = ty_cpu_seconds(), seconds = fmin(now - last_sample, TY_LONGEST_SAMPLE) + elsewhere;
    last_sample = now;
    elsewhere = 0;
    handler_return = __builtin_return_address(0);
    if (take_sample) take_sample(seconds);
    errno = saved;
}

void ty_sampler_count(double seconds) {
    if (!take_sample) return;
    elsewhere = seconds;
    (void)raise(SIGVTALRM);
}

bool ty_sampler_is_in_lua(void) {
    void *frames[MOST_FRAMES];
    int count = backtrace(frames, MOST_FRAMES), at = 0;
    while (at < count && frames[at] != handler_return) at++;
    for (at++; at < count; at++) {
        const char *code = frames[at];
        if (code >= __start_lua_text && code < __stop_lua_text) return true;
        if (code >= __executable_start && code < etext) return false;
    }
    return false;
}

void ty_sampler_leave_handler(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGVTALRM);
    pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
}

const char *ty_sampler_start(void (*sample)(double)) {
    if (take_sample) return NULL;
    void *frame;
    backtrace(&frame, 1); /* its first call loads a library, which a handler must not */
    struct sigaction action = {.sa_handler = on_timer, .sa_flags = SA_RESTART};
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGVTALRM};
    event.sigev_notify_thread_id = gettid();
    if (sigaction(SIGVTALRM, &action, NULL) != 0 ||
        timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer) != 0)
        return strerror(errno);
    ty_sampler_leave_handler(); /* the parent process may have blocked the signal */
    last_sample = ty_cpu_seconds();
    take_sample = sample;
    struct timespec interval = {.tv_nsec = INTERVAL_NANOSECONDS};
    timer_settime(timer, 0, &(struct itimerspec){interval, interval}, NULL);
    return NULL;
}

void ty_sampler_stop(void) {
    if (take_sample) timer_delete(timer);
    take_sample = NULL;
}
