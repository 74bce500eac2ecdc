#include "host/audio/dispatcher.h"

#include <libspeechd.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "core/audio/speech.h"
#include "host/audio/worker.h"
#include "host/clock.h"

/* libspeechd loses a short message of its own each time that it cannot connect. */
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#define IGNORING_LEAKS(statement) (__lsan_disable(), (statement), __lsan_enable())
#else
#define IGNORING_LEAKS(statement) (statement)
#endif

/* Seconds. A daemon that must first be started gets longer. */
static const double ANSWER_TIME = 1, START_TIME = 3, RETRY_PAUSE = 3;
static const double WATCH_PERIOD = 0.01, PING_PERIOD = 0.25, FAREWELL_TIME = 0.2;

struct ty_dispatcher {
    ty_worker worker;
    pthread_mutex_t mutex; /* for the next three; never held while talking to the daemon */
    char *wanted;
    unsigned serial; /* counts the requests */
    ty_dispatcher_state state;
    _Atomic double deadline; /* for the daemon's answer; 0 when none is awaited */

    /* The thread's own */
    SPDConnection *connection;
    unsigned served;
    int message; /* the daemon's number for the line that it is speaking, or 0 */
    double next_try, next_ping;
};

static atomic_size_t last_finished;

static void on_finished(size_t message, size_t client, SPDNotificationType how) {
    (void)client, (void)how;
    if (message > atomic_load(&last_finished)) atomic_store(&last_finished, message);
}

static void expect_answer(ty_dispatcher *d, double seconds) {
    atomic_store(&d->deadline, ty_clock_now() + seconds);
}

static void disconnect(ty_dispatcher *d) {
    if (d->connection) spd_close(d->connection);
    d->connection = NULL;
    d->message = 0;
}

/* The player's daemon is started on demand. One at an address that someone has set is theirs to start. */
static bool connect_once(ty_dispatcher *d) {
    if (d->connection) return true;
    if (ty_clock_now() < d->next_try) return false;
    char *error = NULL;
    bool may_start = getenv("SPEECHD_ADDRESS") == NULL;
    expect_answer(d, may_start ? START_TIME : ANSWER_TIME);
    IGNORING_LEAKS(d->connection =
                       spd_open2("tycho", NULL, NULL, SPD_MODE_THREADED, NULL, may_start, &error));
    free(error);
    if (d->connection) {
        atomic_store(&last_finished, 0);
        d->connection->callback_end = d->connection->callback_cancel = on_finished;
        if (spd_set_notification_on(d->connection, SPD_END) ||
            spd_set_notification_on(d->connection, SPD_CANCEL))
            disconnect(d);
    }
    if (!d->connection) d->next_try = ty_clock_now() + RETRY_PAUSE;
    return d->connection != NULL;
}

static bool is_still_wanted(ty_dispatcher *d) {
    pthread_mutex_lock(&d->mutex);
    bool is_wanted = d->served == d->serial;
    pthread_mutex_unlock(&d->mutex);
    return is_wanted;
}

static void report(ty_dispatcher *d, ty_dispatcher_state state) {
    pthread_mutex_lock(&d->mutex);
    if (d->served == d->serial) d->state = state;
    pthread_mutex_unlock(&d->mutex);
}

static void silence(ty_dispatcher *d) {
    if (d->message == 0) return;
    expect_answer(d, ANSWER_TIME);
    d->message = 0;
    if (spd_cancel(d->connection) != 0) disconnect(d);
}

/* The first try may only find that the daemon has been restarted since the last line. */
static void speak(ty_dispatcher *d, const char *text) {
    for (int tries = 0; tries < 2 && connect_once(d) && is_still_wanted(d); tries++) {
        expect_answer(d, ANSWER_TIME);
        d->message = spd_say(d->connection, SPD_MESSAGE, text);
        d->next_ping = ty_clock_now() + PING_PERIOD;
        if (d->message > 0) return;
        disconnect(d);
    }
    report(d, TY_DISPATCHER_AWAY);
}

/* A daemon that dies or freezes sends no word of it, so it is asked something harmless now and then. */
static void watch(ty_dispatcher *d) {
    if (atomic_load(&last_finished) >= (size_t)d->message) {
        d->message = 0;
        report(d, TY_DISPATCHER_DONE);
    } else if (ty_clock_now() > d->next_ping) {
        expect_answer(d, ANSWER_TIME);
        d->next_ping = ty_clock_now() + PING_PERIOD;
        if (spd_set_data_mode(d->connection, SPD_DATA_TEXT) == 0) return;
        disconnect(d);
        report(d, TY_DISPATCHER_AWAY);
    }
}

static void serve(ty_dispatcher *d) {
    pthread_mutex_lock(&d->mutex);
    bool is_new = d->served != d->serial;
    char *text = d->wanted;
    d->wanted = NULL;
    d->served = d->serial;
    pthread_mutex_unlock(&d->mutex);
    if (is_new) silence(d);
    if (text) speak(d, text);
    if (d->message > 0) watch(d);
    free(text);
    atomic_store(&d->deadline, 0);
}

static void *run(void *argument) {
    ty_dispatcher *d = argument;
    while (ty_worker_sleep(&d->worker, d->message > 0 ? WATCH_PERIOD : 3600)) serve(d);
    silence(d);
    disconnect(d);
    return NULL;
}

ty_dispatcher *ty_dispatcher_open(void) {
    ty_dispatcher *d = calloc(1, sizeof *d);
    if (d && pthread_mutex_init(&d->mutex, NULL) == 0 && ty_worker_start(&d->worker, run, d)) return d;
    free(d);
    return NULL;
}

void ty_dispatcher_close(ty_dispatcher *d) {
    if (!d || !ty_worker_stop_within(&d->worker, FAREWELL_TIME)) return;
    pthread_mutex_destroy(&d->mutex);
    free(d->wanted);
    free(d);
}

void ty_dispatcher_say(ty_dispatcher *d, const char *line) {
    char *text = line ? ty_speech_escape(line) : NULL;
    pthread_mutex_lock(&d->mutex);
    free(d->wanted);
    d->wanted = text;
    d->serial++;
    d->state = text ? TY_DISPATCHER_SPEAKING : TY_DISPATCHER_DONE;
    pthread_mutex_unlock(&d->mutex);
    ty_worker_wake(&d->worker);
}

ty_dispatcher_state ty_dispatcher_poll(ty_dispatcher *d) {
    pthread_mutex_lock(&d->mutex);
    ty_dispatcher_state state = d->state;
    pthread_mutex_unlock(&d->mutex);
    double deadline = atomic_load(&d->deadline);
    bool is_overdue = deadline > 0 && ty_clock_now() > deadline;
    return state == TY_DISPATCHER_SPEAKING && is_overdue ? TY_DISPATCHER_AWAY : state;
}
