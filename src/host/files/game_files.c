#include "host/files/game_files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "host/pack.h"
#include "host/report.h"

static bool is_zip(const char *path) {
    const char *extension = strrchr(path, '.');
    if (extension && strcasecmp(extension, ".zip") == 0) return true;
    if (ty_is_packed(path)) return true;
    char magic[4] = {0};
    FILE *file = fopen(path, "rb");
    if (!file) return false;
    bool found = fread(magic, 1, sizeof magic, file) == sizeof magic && memcmp(magic, "PK\3\4", 4) == 0;
    (void)fclose(file);
    return found;
}

/* A pipe has no folder, and takes the current one. */
static const char *open_script(ty_game_files *files, const char *script, bool is_file) {
    files->script = script;
    char *real = is_file ? realpath(script, NULL) : NULL;
    if (!real) return ty_tree_open(".", NULL, &files->tree);
    char *name = strrchr(real, '/') + 1;
    (void)snprintf(files->main.text, sizeof files->main.text, "%s", name);
    *name = '\0';
    const char *reason = ty_tree_open(real, NULL, &files->tree);
    free(real);
    return reason;
}

static const char *open_game(ty_game_files *files, const char *game) {
    struct stat status;
    if (stat(game, &status) != 0) return strerror(errno);
    bool is_file = S_ISREG(status.st_mode);
    if (!S_ISDIR(status.st_mode) && !(is_file && is_zip(game))) return open_script(files, game, is_file);
    files->main = (ty_path){"main.lua"};
    return ty_tree_open(game, files->main.text, &files->tree);
}

bool ty_game_files_open(ty_game_files *files, const char *game) {
    const char *reason = game ? open_game(files, game) : ty_tree_open(".", NULL, &files->tree);
    if (reason) return ty_fail("cannot open '%s': %s", game ? game : ".", reason);
    files->service = *ty_tree_files(files->tree);
    return true;
}

void ty_game_files_close(ty_game_files *files) {
    ty_tree_close(files->tree);
    *files = (ty_game_files){0};
}
