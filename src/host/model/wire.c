#include "host/model/wire.h"

#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/socket.h>

static bool transfer(int socket, char *bytes, size_t size, bool sending) {
    while (size > 0) {
        ssize_t done = sending ? send(socket, bytes, size, MSG_NOSIGNAL) : recv(socket, bytes, size, 0);
        if (done < 0 && errno == EINTR) continue;
        if (done <= 0) return false;
        bytes += done;
        size -= (size_t)done;
    }
    return true;
}

bool ty_wire_send(int socket, ty_wire_kind kind, const void *bytes, size_t size) {
    size_t header[2] = {kind, size};
    return transfer(socket, (char *)header, sizeof header, true) &&
           transfer(socket, (char *)bytes, size, true);
}

bool ty_wire_receive(int socket, ty_wire_message *message) {
    size_t header[2];
    if (!transfer(socket, (char *)header, sizeof header, false) || header[1] >= UINT32_MAX) return false;
    *message = (ty_wire_message){(ty_wire_kind)header[0], header[1], malloc(header[1] + 1)};
    if (!message->bytes) return false;
    message->bytes[message->size] = '\0';
    if (transfer(socket, message->bytes, message->size, false)) return true;
    free(message->bytes);
    return false;
}
