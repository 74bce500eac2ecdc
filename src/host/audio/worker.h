/* A thread that does its job now and then, and sleeps in between until it is told to stop. */
#pragma once

#include <pthread.h>
#include <stdbool.h>

typedef struct {
    pthread_t thread;
    pthread_mutex_t mutex;
    pthread_cond_t alarm;
    bool is_running, is_woken, must_stop;
} ty_worker;

/* The worker is zeroed beforehand. Its thread, and any that it starts, ignore broken pipes. */
bool ty_worker_start(ty_worker *worker, void *(*run)(void *), void *argument);

/* On the worker's thread. Returns early when woken, and false once it must stop. */
bool ty_worker_sleep(ty_worker *worker, double seconds);

void ty_worker_wake(ty_worker *worker);

/* Waits for the thread to end; harmless if it never started. */
void ty_worker_stop(ty_worker *worker);

/* The same, but gives up after a time. Then it is false, and what the thread uses must be left alone. */
bool ty_worker_stop_within(ty_worker *worker, double seconds);
