/* The child process that reads one model. It frees nothing, and a failure simply ends it. */
#pragma once

#include "bindings/model/service.h"
#include "host/model/wire.h"

_Noreturn void ty_child_run(int socket, const ty_model_request *request);

/* Sends the reason, a phrase about the model such as "it has no triangles". */
_Noreturn void ty_child_fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

#define TY_TOO_MUCH_MEMORY "it needs too much memory for a file of its size"

/* Zeroed. */
void *ty_child_allocate(size_t count, size_t size);

/* A file of the game: its bytes, or a failure and the reason. */
ty_wire_message ty_child_read(const char *path);

/* Adds `more` zeroed items to a list, and gives the first. */
#define TY_EXTEND(list, more)                                                                                \
    ((__typeof__((list).items))ty_child_extend(&(list).items, &(list).count, &(list).capacity, more,         \
                                               sizeof(__typeof__(*(list).items))))

void *ty_child_extend(void *items, size_t *count, size_t *capacity, size_t more, size_t item_size);
