#include "host/pack.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <minizip/zip.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "host/files/disk.h"
#include "host/files/game_files.h"
#include "host/files/names.h"
#include "host/options.h"
#include "host/report.h"

enum { UTF8_NAMES = 1 << 11 };

typedef struct {
    ty_game_files game;
    zipFile zip;
    size_t count;
} packer;

static bool ends_with_any(const char *name, const char *const endings[]) {
    for (size_t length = strlen(name); *endings; endings++)
        if (length >= strlen(*endings) && strcasecmp(name + length - strlen(*endings), *endings) == 0)
            return true;
    return false;
}

typedef struct {
    char text[PATH_MAX + TY_PATH_SIZE];
} disk_path;

/* Empty for a game in a zip. */
static disk_path on_disk(const packer *p, const ty_path *path) {
    disk_path full = {""};
    const char *folder = ty_tree_folder(p->game.tree);
    if (folder) (void)snprintf(full.text, sizeof full.text, "%s/%s", folder, path->text);
    return full;
}

/* Version control, editors' backups and other systems' leavings. */
static bool is_litter(const char *name) {
    static const char *const endings[] = {"~",        ".swp",      ".bak",        ".orig",
                                          "__MACOSX", "Thumbs.db", "desktop.ini", NULL};
    return name[0] == '.' || ends_with_any(name, endings);
}

static int is_link(const struct dirent *entry) {
    return entry->d_type == DT_LNK && !is_litter(entry->d_name);
}

/* A game's listing hides links, and a pack that silently lacked one would fail far from here. */
static bool has_no_links(const packer *p, const ty_path *folder) {
    struct dirent **links = NULL;
    int count = scandir(on_disk(p, folder).text, &links, is_link, alphasort);
    for (int i = 0; i < count; i++) {
        ty_report("cannot pack '%s%s%s': symbolic links are not followed", folder->text,
                  folder->text[0] ? "/" : "", links[i]->d_name);
        free(links[i]);
    }
    free((void *)links);
    return count <= 0;
}

/* What is compressed already is stored, which also lets music seek. Dates are fixed, so a pack repeats. */
static bool start_entry(packer *p, const char *name, size_t size) {
    bool is_compressed = TY_HAS_EXTENSION(name, "ogg", "opus", "mp3", "flac", "png", "jpg", "jpeg", "zip");
    const zip_fileinfo date = {.tmz_date = {.tm_mday = 1, .tm_year = 1980}};
    int method = size == 0 || is_compressed ? 0 : Z_DEFLATED;
    return zipOpenNewFileInZip4_64(p->zip, name, &date, NULL, 0, NULL, 0, NULL, method, Z_DEFAULT_COMPRESSION,
                                   0, -MAX_WBITS, DEF_MEM_LEVEL, Z_DEFAULT_STRATEGY, NULL, 0, 0, UTF8_NAMES,
                                   0) == ZIP_OK;
}

static bool add_entry(packer *p, const char *name, const char *bytes, size_t size) {
    bool written = start_entry(p, name, size) &&
                   zipWriteInFileInZip(p->zip, bytes, (unsigned)size) == ZIP_OK &&
                   zipCloseFileInZip(p->zip) == ZIP_OK;
    return written || ty_report_failure("cannot pack '%s': %s", name, strerror(errno));
}

static bool add_file(packer *p, const char *path, const char *name) {
    char *bytes = NULL;
    size_t size = 0;
    const char *reason = ty_files_read(&p->game.service, path, &bytes, &size);
    bool added =
        reason ? ty_report_failure("cannot pack '%s': %s", path, reason) : add_entry(p, name, bytes, size);
    free(bytes);
    p->count++;
    return added;
}

static bool add_folder(packer *p, const ty_path *folder);

static bool add_name(packer *p, const ty_path *folder, const char *name) {
    ty_path path;
    if (snprintf(path.text, sizeof path.text, "%s%s%s", folder->text, folder->text[0] ? "/" : "", name) >=
        TY_PATH_SIZE - 1)
        return ty_report_failure("cannot pack '%s': its path is too long", name);
    if (is_litter(name)) return true;
    ty_file_info info;
    const char *reason = p->game.service.stat(p->game.service.self, &path, &info);
    if (reason) return ty_report_failure("cannot pack '%s': %s", path.text, reason);
    if (!info.is_folder) return ty_is_packed(on_disk(p, &path).text) || add_file(p, path.text, path.text);
    char entry[TY_PATH_SIZE + 1];
    (void)snprintf(entry, sizeof entry, "%s/", path.text);
    return add_entry(p, entry, "", 0) && add_folder(p, &path);
}

/* The listing lasts only until the next one, so it is copied. */
static bool add_folder(packer *p, const ty_path *folder) {
    if (!has_no_links(p, folder)) return false;
    char **listed;
    const char *reason = p->game.service.list(p->game.service.self, folder, &listed);
    if (reason) return ty_report_failure("cannot pack '%s': %s", folder->text, reason);
    ty_names names = {0};
    bool added = true;
    for (; added && *listed; listed++)
        added = ty_names_add(&names, *listed) || ty_report_failure("there is not enough memory");
    for (size_t i = 0; added && i < names.count; i++) added = add_name(p, folder, names.items[i]);
    ty_names_clear(&names);
    return added;
}

/* A single file may lie among anything, so its neighbours stay behind. */
static bool append_game(packer *p, const char *path) {
    p->zip = zipOpen64(path, APPEND_STATUS_CREATEAFTER);
    if (!p->zip) return ty_report_failure("cannot write '%s': %s", path, strerror(errno));
    bool added = p->game.script ? add_file(p, p->game.main.text, "main.lua") : add_folder(p, &(ty_path){""});
    bool closed = zipClose(p->zip, TY_PACK_MARK) == ZIP_OK;
    return added && (closed || ty_report_failure("cannot write '%s': %s", path, strerror(errno)));
}

static bool copy_program(int descriptor, const char *output) {
    char *bytes = NULL;
    size_t size = 0;
    mode_t mask = umask(0);
    umask(mask);
    const char *reason = ty_disk_read(TY_OWN_PROGRAM, &bytes, &size);
    FILE *file = fdopen(descriptor, "wb");
    bool copied =
        file && !reason && fwrite(bytes, 1, size, file) == size && fchmod(descriptor, 0777 & ~mask) == 0;
    copied = (file ? fclose(file) : close(descriptor)) == 0 && copied;
    free(bytes);
    return copied || ty_report_failure("cannot write '%s': %s", output, reason ? reason : strerror(errno));
}

/* Through a hidden file beside the output, so that a failure leaves the last pack in place. */
static bool write_pack(packer *p, const char *output) {
    if (access(output, F_OK) == 0 && !ty_is_packed(output))
        return ty_report_failure("cannot write '%s': it is not a packed game, and would be lost", output);
    const char *slash = strrchr(output, '/');
    char unfinished[PATH_MAX];
    (void)snprintf(unfinished, sizeof unfinished, "%.*s.pack-XXXXXX", slash ? (int)(slash + 1 - output) : 0,
                   output);
    int descriptor = mkstemp(unfinished);
    if (descriptor < 0) return ty_report_failure("cannot write '%s': %s", output, strerror(errno));
    bool written = copy_program(descriptor, output) && append_game(p, unfinished) &&
                   (rename(unfinished, output) == 0 ||
                    ty_report_failure("cannot write '%s': %s", output, strerror(errno)));
    if (!written) unlink(unfinished);
    return written;
}

int ty_pack(int argc, char **argv) {
    int flag = argc == 4 && strcmp(argv[1], "-o") == 0 ? 1 : 2;
    if (argc != 4 || strcmp(argv[flag], "-o") != 0)
        return ty_report("usage: tycho pack GAME -o FILE"), TY_EXIT_USAGE;
    const char *game = argv[flag == 1 ? 3 : 1], *output = argv[flag + 1];
    packer p = {0};
    int status = !ty_game_files_open(&p.game, game) ? TY_EXIT_USAGE
                 : write_pack(&p, output)           ? TY_EXIT_OK
                                                    : TY_EXIT_ERROR;
    if (status == TY_EXIT_OK && p.game.script)
        ty_report("packed '%s' alone; pack its folder to take other files along", game);
    else if (status == TY_EXIT_OK)
        ty_report("packed %zu file%s into '%s'", p.count, p.count == 1 ? "" : "s", output);
    ty_game_files_close(&p.game);
    return status;
}
