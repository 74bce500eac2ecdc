#include "host/audio/worker.h"

#include <signal.h>
#include <time.h>

static struct timespec after(clockid_t clock, double seconds) {
    struct timespec time;
    clock_gettime(clock, &time);
    long long nanoseconds = time.tv_nsec + (long long)(seconds * 1e9);
    return (struct timespec){time.tv_sec + nanoseconds / 1000000000, nanoseconds % 1000000000};
}

bool ty_worker_start(ty_worker *worker, void *(*run)(void *), void *argument) {
    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&worker->alarm, &monotonic);
    pthread_condattr_destroy(&monotonic);
    pthread_mutex_init(&worker->mutex, NULL);

    sigset_t pipes, before;
    sigemptyset(&pipes);
    sigaddset(&pipes, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &pipes, &before);
    worker->is_running = pthread_create(&worker->thread, NULL, run, argument) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return worker->is_running;
}

bool ty_worker_sleep(ty_worker *worker, double seconds) {
    struct timespec until = after(CLOCK_MONOTONIC, seconds);
    pthread_mutex_lock(&worker->mutex);
    while (!worker->is_woken && !worker->must_stop &&
           pthread_cond_timedwait(&worker->alarm, &worker->mutex, &until) == 0)
        continue;
    worker->is_woken = false;
    bool goes_on = !worker->must_stop;
    pthread_mutex_unlock(&worker->mutex);
    return goes_on;
}

static void raise_flag(ty_worker *worker, bool *flag) {
    pthread_mutex_lock(&worker->mutex);
    *flag = true;
    pthread_cond_signal(&worker->alarm);
    pthread_mutex_unlock(&worker->mutex);
}

void ty_worker_wake(ty_worker *worker) {
    if (worker->is_running) raise_flag(worker, &worker->is_woken);
}

bool ty_worker_stop_within(ty_worker *worker, double seconds) {
    if (!worker->is_running) return true;
    raise_flag(worker, &worker->must_stop);
    struct timespec until = after(CLOCK_REALTIME, seconds);
    if (pthread_timedjoin_np(worker->thread, NULL, &until) != 0) return false;
    pthread_cond_destroy(&worker->alarm);
    pthread_mutex_destroy(&worker->mutex);
    worker->is_running = false;
    return true;
}

void ty_worker_stop(ty_worker *worker) {
    while (!ty_worker_stop_within(worker, 60)) continue;
}
