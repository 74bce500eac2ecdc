#include "host/model/child.h"

#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "host/model/convert.h"

/* Both allowances grow with the bytes that are read. The clock on the wall is only a backstop. */
enum {
    SECONDS = 3,
    BYTES_A_SECOND = 1 << 20,
    WALL_SECONDS_A_SECOND = 20,
    MEMORY = 1 << 30,
    MEMORY_A_BYTE = 64
};

static int parent;
static size_t inherited_bytes, bytes_read;

static void set_limit(int resource, rlim_t value) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0) return;
    limit.rlim_cur = value < limit.rlim_max ? value : limit.rlim_max;
    setrlimit(resource, &limit);
}

static void set_allowances(void) {
    size_t seconds = SECONDS + bytes_read / BYTES_A_SECOND;
    set_limit(RLIMIT_CPU, seconds);
    alarm((unsigned)seconds * WALL_SECONDS_A_SECOND);
    if (inherited_bytes) set_limit(RLIMIT_AS, inherited_bytes + MEMORY + MEMORY_A_BYTE * bytes_read);
}

/* 0 where the system does not tell. */
static size_t address_space_in_use(void) {
    char pages[32] = "";
    if (read(open("/proc/self/statm", O_RDONLY), pages, sizeof pages - 1) < 0) return 0;
    return strtoul(pages, NULL, 10) * (size_t)sysconf(_SC_PAGESIZE);
}

static void confine(void) {
    sigset_t none;
    sigemptyset(&none);
    for (int number = 1; number < NSIG; number++) (void)signal(number, SIG_DFL);
    sigprocmask(SIG_SETMASK, &none, NULL);
    int nowhere = open("/dev/null", O_WRONLY);
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++)
        if (stream != parent) dup2(nowhere, stream);
    set_limit(RLIMIT_CORE, 0);
    inherited_bytes = address_space_in_use();
    set_allowances();
}

void ty_child_fail(const char *format, ...) {
    char reason[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    ty_wire_send(parent, TY_WIRE_FAILURE, reason, strlen(reason));
    _exit(0);
}

static _Noreturn void fail_for_memory(void) { ty_child_fail(TY_TOO_MUCH_MEMORY); }

void *ty_child_allocate(size_t count, size_t size) {
    void *memory = calloc(count + 1, size);
    if (!memory) fail_for_memory();
    return memory;
}

void *ty_child_extend(void *items, size_t *count, size_t *capacity, size_t more, size_t item_size) {
    size_t wanted = *count + more + 1;
    if (wanted * item_size >= UINT32_MAX) ty_child_fail("it is past the limit of 4 GiB");
    if (wanted > *capacity && !ty_list_grow(items, capacity, wanted, item_size)) fail_for_memory();
    char *start;
    memcpy((void *)&start, items, sizeof start);
    *count += more;
    return memset(start + (*count - more) * item_size, 0, more * item_size);
}

/* A file earns its allowance once, however often a model names it. */
static bool is_new(const char *path) {
    static json_t *seen;
    if (!seen) seen = json_object();
    return !json_object_get(seen, path) && json_object_set_new_nocheck(seen, path, json_true()) == 0;
}

ty_wire_message ty_child_read(const char *path) {
    ty_wire_message file;
    if (!ty_wire_send(parent, TY_WIRE_PATH, path, strlen(path)) || !ty_wire_receive(parent, &file))
        fail_for_memory();
    if (file.kind == TY_WIRE_BYTES && is_new(path)) {
        bytes_read += file.size;
        set_allowances();
    }
    return file;
}

#define SEND(type, name) ty_wire_send(parent, TY_WIRE_BYTES, data.name.items, data.name.count * sizeof(type));

void ty_child_run(int socket, const ty_model_request *request) {
    parent = socket;
    confine();
    ty_model_data data = ty_convert(ty_source_read(request));
    TY_EACH_MODEL_LIST(SEND)
    _exit(0);
}
