/* Speech Dispatcher, which speaks in the player's own voice. Its library blocks for as long as the daemon
 * does, so only a thread of its own talks to it, and no call here waits for that thread. */
#pragma once

typedef struct ty_dispatcher ty_dispatcher;

typedef enum {
    TY_DISPATCHER_SPEAKING,
    TY_DISPATCHER_DONE,
    TY_DISPATCHER_AWAY, /* missing, frozen or dead: the line will not be heard from there */
} ty_dispatcher_state;

/* NULL if out of memory. One at a time, as the library's callbacks carry no pointer. */
ty_dispatcher *ty_dispatcher_open(void);

/* Waits only briefly for a daemon that does not answer. */
void ty_dispatcher_close(ty_dispatcher *dispatcher);

/* Speaks a clean line in place of the last one. NULL is silence. */
void ty_dispatcher_say(ty_dispatcher *dispatcher, const char *line);

/* Of the last line. */
ty_dispatcher_state ty_dispatcher_poll(ty_dispatcher *dispatcher);
