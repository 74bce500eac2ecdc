#include "host/scaffold.h"

#include <ctype.h>
#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bindings/files/folders.h"
#include "bindings/sources.h"
#include "core/prefix.h"
#include "host/options.h"
#include "host/report.h"

extern const ty_embedded_file ty_templates[];

enum { LONGEST_NAME = 40 };

typedef struct {
    const char *folder;
    const char *kind; /* "game/" or "mod/", a folder of the templates; NULL for the editor's files alone */
    char name[LONGEST_NAME + 1], id[LONGEST_NAME + 16];
    int written; /* files so far */
} project;

/* A step that is taken for each file. False stops the rest. */
typedef bool file_step(project *self, const char *path, const ty_embedded_file *file);

static bool take_step(project *self, file_step *step, const char *prefix, const char *name,
                      const ty_embedded_file *file) {
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s/%s%s", self->folder, prefix, name) >= (int)sizeof path)
        return ty_report_failure("the path '%s' is too long", self->folder);
    return step(self, path, file);
}

/* The annotations are copied, so that the project needs no path to an installed Tycho. */
static bool each_file(project *self, file_step *step) {
    bool ok = true;
    for (const ty_embedded_file *file = ty_templates; ok && self->kind && file->name; file++)
        if (ty_starts_with(file->name, self->kind))
            ok = take_step(self, step, "", file->name + strlen(self->kind), file);
    ok = ok && take_step(self, step, ".", "luarc.json", ty_embedded_find(ty_templates, "luarc.json"));
    for (const ty_embedded_file *file = ty_type_stubs; ok && file->name; file++)
        ok = take_step(self, step, ".tycho/", file->name, file);
    for (const ty_embedded_file *file = ty_scripts; ok && file->name; file++)
        ok = take_step(self, step, ".tycho/", file->name, file);
    return ok;
}

static bool is_free(project *self, const char *path, const ty_embedded_file *file) {
    (void)self, (void)file;
    struct stat info;
    return lstat(path, &info) != 0 || ty_report_failure("'%s' exists already, so nothing was written", path);
}

static bool write_text(const project *self, const char *text, FILE *out) {
    while (*text) {
        size_t plain = strcspn(text + 1, "@") + 1;
        const char *value = strncmp(text, "@NAME@", 6) == 0 ? self->name
                            : strncmp(text, "@ID@", 4) == 0 ? self->id
                                                            : NULL;
        if (value ? fputs(value, out) < 0 : fwrite(text, 1, plain, out) < plain) return false;
        text += plain + (value != NULL);
    }
    return true;
}

static bool write_file(project *self, const char *path, const ty_embedded_file *file) {
    char copy[PATH_MAX];
    (void)snprintf(copy, sizeof copy, "%s", path);
    ty_make_folders(dirname(copy), 0777); /* a failure shows when the file is made */
    FILE *out = fopen(path, "wbx");
    self->written += out != NULL;
    bool ok = out && write_text(self, file->data, out);
    if (out && fclose(out) != 0) ok = false;
    return ok || ty_report_failure("cannot write '%s': %s", path, strerror(errno));
}

static bool remove_written(project *self, const char *path, const ty_embedded_file *file) {
    (void)file;
    return self->written-- > 0 && unlink(path) == 0;
}

/* The folder's own name, in letters that suit a mod's name, a folder of saves and a Lua string alike. */
static void choose_name(project *self) {
    char *real = realpath(self->folder, NULL);
    const char *path = real ? real : self->folder, *end = path + strlen(path);
    while (end > path && end[-1] == '/') end--;
    const char *letter = end;
    while (letter > path && letter[-1] != '/') letter--;
    size_t size = 0;
    for (; letter < end && size < LONGEST_NAME; letter++) {
        bool is_kept = isalnum((unsigned char)*letter) || *letter == '_' || (*letter & 0x80);
        if (is_kept)
            self->name[size++] = *letter;
        else if (size > 0 && self->name[size - 1] != '-')
            self->name[size++] = '-';
    }
    for (; size > 0 && (*letter & 0xC0) == 0x80; letter--) size--; /* not within a UTF-8 character */
    while (size > 0 && self->name[size - 1] == '-') size--;
    self->name[size] = '\0';
    if (size == 0) (void)snprintf(self->name, sizeof self->name, "untitled");
    free(real);
}

/* Many games begin in a folder of the same name, and must not share their saves. */
static bool choose_id(project *self) {
    unsigned suffix = 0;
    if (getentropy(&suffix, sizeof suffix) != 0)
        return ty_report_failure("cannot make an id: %s", strerror(errno));
    (void)snprintf(self->id, sizeof self->id, "%s-%08x", self->name, suffix);
    return true;
}

static bool parse(int argc, char **argv, project *self) {
    bool ok = true;
    for (int i = 1; ok && i < argc; i++) {
        if (strcmp(argv[i], "--mod") == 0)
            self->kind = "mod/";
        else if (strcmp(argv[i], "--editor") == 0)
            self->kind = NULL;
        else if (argv[i][0] && argv[i][0] != '-' && !self->folder)
            self->folder = argv[i];
        else
            ok = false;
    }
    return (ok && self->folder) || ty_report_failure("usage: tycho new [--mod | --editor] DIR");
}

static void print_next_step(const project *self) {
    if (!self->kind)
        puts("Wrote the editor's settings.");
    else if (strcmp(self->kind, "mod/") == 0)
        puts("Made a mod. To try it, put its folder in a game's mods/, or in the folder that --mods names.");
    else
        puts("Made a game. To play it, give its folder to tycho; then edit main.lua while it runs.");
}

int ty_scaffold(int argc, char **argv) {
    project self = {.kind = "game/"};
    if (!parse(argc, argv, &self)) return TY_EXIT_USAGE;
    choose_name(&self);
    if (!choose_id(&self) || !each_file(&self, is_free)) return TY_EXIT_ERROR;
    if (!each_file(&self, write_file)) {
        each_file(&self, remove_written);
        return TY_EXIT_ERROR;
    }
    print_next_step(&self);
    return TY_EXIT_OK;
}
