#include "host/prompt/history.h"

#include <libgen.h>
#include <limits.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "bindings/files/folders.h"

enum { MOST_ENTRIES = 1000 };

static bool find_file(char path[PATH_MAX]) {
    const char *state = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
    if (state && state[0] == '/') return snprintf(path, PATH_MAX, "%s/tycho/history", state) < PATH_MAX;
    return home && snprintf(path, PATH_MAX, "%s/.local/state/tycho/history", home) < PATH_MAX;
}

History *ty_history_load(void) {
    History *entries = history_init();
    if (!entries) return NULL;
    HistEvent event;
    char path[PATH_MAX];
    history(entries, &event, H_SETSIZE, MOST_ENTRIES);
    history(entries, &event, H_SETUNIQUE, 1);
    if (find_file(path)) history(entries, &event, H_LOAD, path);
    return entries;
}

/* The file is read again each time, so that two prompts do not lose each other's lines. */
void ty_history_add(History *entries, const char *entry) {
    HistEvent event;
    char path[PATH_MAX];
    history(entries, &event, H_ENTER, entry);
    History *saved = find_file(path) ? ty_history_load() : NULL;
    if (!saved) return;
    history(saved, &event, H_ENTER, entry);
    char copy[PATH_MAX];
    ty_make_folders(dirname(memcpy(copy, path, sizeof copy)), 0700);
    history(saved, &event, H_SAVE, path);
    history_end(saved);
}
