#include "host/files/game_files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "host/files/disk.h"
#include "host/files/names.h"
#include "host/report.h"

bool ty_is_packed(const char *path) { return ty_disk_ends_with(path, TY_PACK_MARK); }

static bool is_zip(const char *path) {
    return TY_HAS_EXTENSION(path, "zip") || ty_is_packed(path) || ty_disk_starts_with(path, "PK\3\4");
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
    if (reason) return ty_report_failure("cannot open '%s': %s", game ? game : ".", reason);
    files->service = *ty_tree_files(files->tree);
    return true;
}

void ty_game_files_close(ty_game_files *files) {
    ty_tree_close(files->tree);
    *files = (ty_game_files){0};
}
