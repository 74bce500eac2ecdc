#include "host/model/importer.h"

#include <assimp/version.h>
#include <errno.h>
#include <jansson.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "host/model/child.h"
#include "host/mods/sampler.h"

static const char CUT_SHORT[] = "the file is damaged in a way that the reader cannot describe";

/* The text may quote the file, so control characters are left out. */
static const char *keep(const char *text) {
    static char kept[1024];
    snprintf(kept, sizeof kept, "%s", text);
    for (char *c = kept; *c; c++)
        if ((unsigned char)*c < ' ' || *c == 127) *c = ' ';
    return kept;
}

static void send_file(int socket, const ty_files_service *files, const char *path) {
    char *bytes;
    size_t size;
    const char *reason = ty_files_read(files, path, &bytes, &size);
    if (reason)
        ty_wire_send(socket, TY_WIRE_FAILURE, reason, strlen(reason));
    else
        ty_wire_send(socket, TY_WIRE_BYTES, bytes, size);
    free(bytes);
}

/* Serves files until a list comes. Returns NULL, or why none did. */
static const char *receive_list(int socket, const ty_files_service *files, ty_wire_message *message) {
    while (ty_wire_receive(socket, message)) {
        if (message->kind == TY_WIRE_BYTES) return NULL;
        const char *reason = message->kind == TY_WIRE_PATH ? NULL : keep(message->bytes);
        if (!reason) send_file(socket, files, message->bytes);
        free(message->bytes);
        if (reason) return reason;
    }
    return CUT_SHORT;
}

#define RECEIVE(type, name)                                                                                  \
    if (!reason) reason = receive_list(socket, files, &message);                                             \
    if (!reason) data->name.items = (type *)message.bytes, data->name.count = message.size / sizeof(type);

static const char *receive_data(int socket, const ty_files_service *files, ty_model_data *data) {
    const char *reason = NULL;
    ty_wire_message message;
    TY_EACH_MODEL_LIST(RECEIVE)
    return reason;
}

static double seconds_of(struct timeval time) { return (double)time.tv_sec + (double)time.tv_usec * 1e-6; }

/* Waits for its end, which may explain why it fell silent. If a mod asked, its time counts as the mod's. */
static const char *reap(pid_t child, const char *reason) {
    int status = 0;
    struct rusage used = {0};
    while (wait4(child, &status, 0, &used) < 0 && errno == EINTR) continue;
    ty_sampler_count(seconds_of(used.ru_utime) + seconds_of(used.ru_stime));
    int cause = reason == CUT_SHORT && WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    if (cause == SIGXCPU || cause == SIGALRM) return "reading it takes too long for a file of its size";
    return cause == SIGINT || cause == SIGTERM ? "interrupted" : reason;
}

static const char *import(const ty_model_request *request, ty_model_data *data) {
    int sockets[2];
    const char *reason = NULL;
    aiGetVersionMajor(), json_null(); /* the libraries load at their first call; let that be once, and here */
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0) return strerror(errno);
    pid_t child = fork();
    if (child < 0) reason = strerror(errno);
    close(sockets[child == 0 ? 0 : 1]);
    if (child == 0) ty_child_run(sockets[1], request);
    if (child > 0) reason = receive_data(sockets[0], request->files, data);
    close(sockets[0]);
    return child > 0 ? reap(child, reason) : reason;
}

ty_model_service ty_model_importer = {import};
