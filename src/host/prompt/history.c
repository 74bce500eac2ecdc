#include "host/prompt/history.h"

#include <limits.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_ENTRIES = 1000 };

static bool find_file(char path[PATH_MAX]) {
    const char *state = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
    if (state && state[0] == '/') return snprintf(path, PATH_MAX, "%s/tycho/history", state) < PATH_MAX;
    return home && snprintf(path, PATH_MAX, "%s/.local/state/tycho/history", home) < PATH_MAX;
}

static void make_folders(char *path) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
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
    make_folders(path);
    history(saved, &event, H_SAVE, path);
    history_end(saved);
}
