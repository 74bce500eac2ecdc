/* Messages between the program and the child that reads a model. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* The child sends paths, and gets for each the bytes or a failure. Then it sends a failure, or the bytes of
 * each of the model's lists. */
typedef enum { TY_WIRE_PATH, TY_WIRE_BYTES, TY_WIRE_FAILURE } ty_wire_kind;

typedef struct {
    ty_wire_kind kind;
    size_t size;
    char *bytes; /* from malloc, with a zero after the last */
} ty_wire_message;

/* Both are false once the other end has gone. */
bool ty_wire_send(int socket, ty_wire_kind kind, const void *bytes, size_t size);
bool ty_wire_receive(int socket, ty_wire_message *message);
