#include "host/files/tree.h"

#include <errno.h>
#include <limits.h>
#include <physfs.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "host/files/zip_sums.h"

/* PhysicsFS has one search path for the process and mounts each source once. So each source gets a mount
 * point of its own, which the trees opened on it share. */
struct ty_tree {
    ty_files_service files;
    ty_tree *next;
    char *source;
    bool is_folder;
    char top[TY_PATH_SIZE]; /* in PhysicsFS's names */
    ty_zip_sums sums;
    char **names; /* the last listing */
    char reason[TY_PATH_SIZE + 64];
};

typedef struct {
    char text[2 * TY_PATH_SIZE];
} full_path;

static ty_tree *open_trees;

static full_path locate(const ty_tree *tree, const char *path) {
    full_path full;
    (void)snprintf(full.text, sizeof full.text, "%s%s%s", tree->top, path[0] ? "/" : "", path);
    return full;
}

static const char *last_error(void) {
    PHYSFS_ErrorCode code = PHYSFS_getLastErrorCode();
    switch (code) {
    case PHYSFS_ERR_OK:
    case PHYSFS_ERR_NOT_FOUND: return "there is no such file";
    case PHYSFS_ERR_SYMLINK_FORBIDDEN: return "symbolic links are not followed";
    case PHYSFS_ERR_UNSUPPORTED: return "it is not a folder or a whole zip";
    case PHYSFS_ERR_CORRUPT: return "the zip is damaged";
    default: return PHYSFS_getErrorByCode(code);
    }
}

/* Replaces `name` by the entry of `folder` that differs at most in case. */
static bool respell_name(const ty_tree *tree, const char *folder, char *name) {
    char **entries = PHYSFS_enumerateFiles(locate(tree, folder).text);
    const char *best = NULL;
    for (char **entry = entries; entry && *entry; entry++) {
        bool alike = strlen(*entry) == strlen(name) && PHYSFS_utf8stricmp(*entry, name) == 0;
        if (alike && (!best || strcmp(*entry, name) == 0)) best = *entry;
    }
    if (best) memcpy(name, best, strlen(best) + 1);
    PHYSFS_freeList(entries);
    return best != NULL;
}

bool ty_tree_respell(ty_tree *tree, const ty_path *path, ty_path *real) {
    *real = *path;
    ty_path folder = {""};
    for (char *name = real->text;;) {
        char *slash = strchr(name, '/');
        if (slash) *slash = '\0';
        if (!respell_name(tree, folder.text, name)) return false;
        if (!slash) return strcmp(real->text, path->text) != 0;
        folder = *real;
        *slash = '/';
        name = slash + 1;
    }
}

static bool is_behind_link(const ty_tree *tree, const ty_path *path) {
    PHYSFS_permitSymbolicLinks(true);
    bool exists = PHYSFS_exists(locate(tree, path->text).text);
    PHYSFS_permitSymbolicLinks(false);
    return exists;
}

/* PhysicsFS's own error is that of the last source it tried, which may be another tree's. */
static const char *why_missing(ty_tree *tree, const ty_path *path) {
    const char *reason = last_error();
    if (is_behind_link(tree, path)) return "symbolic links are not followed";
    ty_path real;
    if (!ty_tree_respell(tree, path, &real)) return reason;
    (void)snprintf(tree->reason, sizeof tree->reason, "it is spelled '%s'", real.text);
    return tree->reason;
}

static const char *describe(void *self, const ty_path *path, ty_file_info *info) {
    PHYSFS_Stat found;
    if (!PHYSFS_stat(locate(self, path->text).text, &found))
        return info->terse ? last_error() : why_missing(self, path);
    if (found.filetype == PHYSFS_FILETYPE_SYMLINK) return "symbolic links are not followed";
    if (found.filetype == PHYSFS_FILETYPE_OTHER) return "it is not an ordinary file";
    info->is_folder = found.filetype == PHYSFS_FILETYPE_DIRECTORY;
    info->size = info->is_folder ? 0 : (size_t)found.filesize;
    return NULL;
}

static const char *tree_stat(void *self, const ty_path *path, ty_file_info *info) {
    const char *reason = describe(self, path, info);
    return !reason && info->size > TY_FILE_SIZE_LIMIT ? "it is larger than the limit of 1 GiB" : reason;
}

static const char *tree_open(void *self, const ty_path *path, PHYSFS_File **file) {
    ty_file_info info = {0};
    const char *reason = describe(self, path, &info);
    if (reason || info.is_folder) return reason ? reason : "it is a folder";
    *file = PHYSFS_openRead(locate(self, path->text).text);
    return *file ? NULL : last_error();
}

static const char *tree_read(void *self, const ty_path *path, void *bytes, size_t size) {
    const ty_tree *tree = self;
    full_path full = locate(tree, path->text);
    PHYSFS_File *file = PHYSFS_openRead(full.text);
    if (!file) return last_error();
    PHYSFS_sint64 count = PHYSFS_readBytes(file, bytes, size);
    const char *reason = count < 0 ? last_error() : (size_t)count < size ? "it ends too soon" : NULL;
    PHYSFS_close(file);
    if (!reason && ty_zip_entry_is_damaged(&tree->sums, strchr(full.text, '/') + 1, bytes, size))
        return "the zip is damaged";
    return reason;
}

static const char *tree_list(void *self, const ty_path *path, char ***names) {
    ty_tree *tree = self;
    ty_file_info info = {0};
    const char *reason = tree_stat(tree, path, &info);
    if (reason) return reason;
    if (!info.is_folder) return "it is not a folder";
    PHYSFS_freeList(tree->names);
    *names = tree->names = PHYSFS_enumerateFiles(locate(tree, path->text).text);
    return *names ? NULL : last_error();
}

const char *ty_tree_list_with_links(ty_tree *tree, const ty_path *path, char ***names) {
    const char *reason = tree_stat(tree, path, &(ty_file_info){0});
    PHYSFS_permitSymbolicLinks(true);
    if (!reason) reason = tree_list(tree, path, names);
    PHYSFS_permitSymbolicLinks(false);
    return reason;
}

static bool has_file(ty_tree *tree, const char *path) { return PHYSFS_exists(locate(tree, path).text); }

/* Zipping a folder puts everything one level down, and macOS adds __MACOSX and .DS_Store beside it. */
static void enter_only_folder(ty_tree *tree) {
    char **entries = PHYSFS_enumerateFiles(tree->top);
    const char *only = NULL;
    int count = 0;
    for (char **entry = entries; entry && *entry; entry++) {
        PHYSFS_Stat found;
        if ((*entry)[0] == '.' || strcmp(*entry, "__MACOSX") == 0) continue;
        if (!PHYSFS_stat(locate(tree, *entry).text, &found)) continue;
        if (found.filetype != PHYSFS_FILETYPE_DIRECTORY) continue;
        only = *entry;
        count++;
    }
    size_t length = strlen(tree->top);
    if (count == 1) (void)snprintf(tree->top + length, sizeof tree->top - length, "/%s", only);
    PHYSFS_freeList(entries);
}

static const char *find_top(ty_tree *tree, const char *marker) {
    static char reason[2 * TY_PATH_SIZE];
    ty_path path, real;
    const char *problem = ty_path_clean(marker, &path);
    if (problem || has_file(tree, marker)) return problem;
    if (!tree->is_folder && !ty_tree_respell(tree, &path, &real)) enter_only_folder(tree);
    if (has_file(tree, marker)) return NULL;
    if (ty_tree_respell(tree, &path, &real))
        (void)snprintf(reason, sizeof reason, "its %s is spelled '%s'", marker, real.text);
    else if (PHYSFS_getLastErrorCode() == PHYSFS_ERR_SYMLINK_FORBIDDEN)
        (void)snprintf(reason, sizeof reason, "its %s is a symbolic link, which is not followed", marker);
    else
        (void)snprintf(reason, sizeof reason, "it holds no %s", marker);
    return reason;
}

/* Takes over `file`, if there is one to read the source from. */
static const char *mount(ty_tree *tree, PHYSFS_File *file) {
    static unsigned mounts;
    const char *point = PHYSFS_getMountPoint(tree->source);
    (void)snprintf(tree->top, sizeof tree->top, "%u", ++mounts);
    bool is_new = !point && (file ? PHYSFS_mountHandle(file, tree->source, tree->top, 1)
                                  : PHYSFS_mount(tree->source, tree->top, 1));
    const char *reason = point || is_new ? NULL : last_error();
    if (file && !is_new) PHYSFS_close(file);
    if (point) (void)snprintf(tree->top, sizeof tree->top, "%.*s", (int)strcspn(point, "/"), point);
    return reason;
}

static const char *take_sums(ty_tree *tree, FILE *zip) {
    return ty_zip_sums_read(zip, &tree->sums) ? NULL : "it is not a folder or a whole zip";
}

static const char *read_sums(ty_tree *tree) { return take_sums(tree, fopen(tree->source, "rbe")); }

static const char *read_sums_within(ty_tree *tree, ty_tree *parent, const ty_path *path) {
    char *bytes = NULL;
    size_t size = 0;
    const char *reason = ty_files_read(&parent->files, path->text, &bytes, &size);
    if (!reason) reason = take_sums(tree, fmemopen(bytes, size, "rb"));
    free(bytes);
    return reason;
}

static const char *mount_from_disk(ty_tree *tree, const char *source) {
    struct stat status;
    tree->source = realpath(source, NULL);
    if (!tree->source || stat(tree->source, &status) != 0) return strerror(errno);
    tree->is_folder = S_ISDIR(status.st_mode);
    if (!tree->is_folder && !S_ISREG(status.st_mode)) return "it is not an ordinary file";
    const char *reason = PHYSFS_isInit() || PHYSFS_init(NULL) ? mount(tree, NULL) : last_error();
    return reason || tree->is_folder ? reason : read_sums(tree);
}

static const char *mount_within(ty_tree *tree, ty_tree *parent, const ty_path *path) {
    ty_file_info info = {0};
    char place[PATH_MAX + TY_PATH_SIZE];
    (void)snprintf(place, sizeof place, "%s/%s", parent->source, path->text);
    const char *reason = describe(parent, path, &info);
    if (reason || parent->is_folder) return reason ? reason : mount_from_disk(tree, place);
    tree->source = strdup(info.is_folder ? parent->source : place);
    if (!tree->source) return "there is not enough memory";
    if (info.is_folder) {
        int length = snprintf(tree->top, sizeof tree->top, "%s/%s", parent->top, path->text);
        return length < (int)sizeof tree->top ? read_sums(tree) : "its path is too long";
    }
    PHYSFS_File *file = NULL;
    reason = read_sums_within(tree, parent, path);
    if (!reason) reason = tree_open(parent, path, &file);
    return reason ? reason : mount(tree, file);
}

static ty_tree *new_tree(void) {
    ty_tree *tree = calloc(1, sizeof *tree);
    if (!tree) return NULL;
    tree->files = (ty_files_service){tree, tree_stat, tree_read, tree_open, tree_list};
    tree->next = open_trees;
    return open_trees = tree;
}

static const char *finish_opening(ty_tree **tree, const char *reason, const char *marker) {
    if (!reason && marker) reason = find_top(*tree, marker);
    if (reason) {
        ty_tree_close(*tree);
        *tree = NULL;
    }
    return reason;
}

const char *ty_tree_open(const char *source, const char *marker, ty_tree **tree) {
    *tree = new_tree();
    return *tree ? finish_opening(tree, mount_from_disk(*tree, source), marker)
                 : "there is not enough memory";
}

const char *ty_tree_open_within(ty_tree *parent, const ty_path *path, const char *marker, ty_tree **tree) {
    *tree = new_tree();
    return *tree ? finish_opening(tree, mount_within(*tree, parent, path), marker)
                 : "there is not enough memory";
}

bool ty_tree_is_same(const ty_tree *a, const ty_tree *b) { return strcmp(a->top, b->top) == 0; }

static bool is_in_use(const char *source) {
    for (const ty_tree *tree = open_trees; tree; tree = tree->next)
        if (tree->source && strcmp(tree->source, source) == 0) return true;
    return false;
}

void ty_tree_close(ty_tree *tree) {
    if (!tree) return;
    ty_tree **link = &open_trees;
    while (*link != tree) link = &(*link)->next;
    *link = tree->next;
    if (PHYSFS_isInit()) {
        PHYSFS_freeList(tree->names);
        if (tree->source && !is_in_use(tree->source)) PHYSFS_unmount(tree->source);
        if (!open_trees) PHYSFS_deinit();
    }
    ty_zip_sums_free(&tree->sums);
    free(tree->source);
    free(tree);
}

ty_files_service *ty_tree_files(ty_tree *tree) { return &tree->files; }

const char *ty_tree_folder(const ty_tree *tree) { return tree->is_folder ? tree->source : NULL; }
