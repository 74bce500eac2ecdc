#include "host/model/source.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "host/files/names.h"

#include "core/utf8.h"

typedef struct {
    ty_source source;
    const char *name; /* by which assimp knows the model */
    ty_wire_message model;
    char *missing_name, *missing_reason; /* the first side file that failed, since the last that did not */
} reader;

typedef struct {
    struct aiFile calls;
    ty_wire_message contents;
    size_t position;
    bool owns_bytes;
} open_file;

static const char *last_name(const char *path) {
    for (const char *c = path; *c; c++)
        if (*c == '/' || *c == '\\') path = c + 1;
    return path;
}

static ty_wire_message read_beside(const char *model, const char *name) {
    char path[2 * TY_PATH_SIZE];
    snprintf(path, sizeof path, "%.*s%s", (int)(last_name(model) - model), model, name);
    ty_path clean;
    return ty_child_read(ty_path_clean(path, &clean) ? path : clean.text);
}

/* Exporters often write the path that a file had on the artist's computer. */
ty_wire_message ty_source_read_side_file(const ty_source *source, const char *name) {
    ty_wire_message file = read_beside(source->request->path.text, name);
    if (file.kind == TY_WIRE_BYTES || last_name(name) == name) return file;
    ty_wire_message nearby = read_beside(source->request->path.text, last_name(name));
    return nearby.kind == TY_WIRE_BYTES ? nearby : file;
}

void ty_source_fail_for_missing(const char *name, const char *reason) {
    ty_child_fail("cannot read '%s', which it names: %s; {materials = false} loads it without", name, reason);
}

static void prepare_text(ty_wire_message *file) {
    if (file->size >= 2 &&
        (memcmp(file->bytes, "\xFF\xFE", 2) == 0 || memcmp(file->bytes, "\xFE\xFF", 2) == 0))
        ty_child_fail("it is saved as UTF-16; save it as UTF-8");
    size_t mark = ty_byte_order_mark(file->bytes, file->size);
    file->size -= mark;
    memmove(file->bytes, file->bytes + mark, file->size + 1);
}

static size_t file_read(struct aiFile *calls, char *into, size_t size, size_t count) {
    open_file *file = (open_file *)calls;
    size_t available = size ? (file->contents.size - file->position) / size : 0;
    if (count > available) count = available;
    memcpy(into, file->contents.bytes + file->position, count * size);
    file->position += count * size;
    return count;
}

static size_t file_tell(struct aiFile *calls) { return ((open_file *)calls)->position; }
static size_t file_size(struct aiFile *calls) { return ((open_file *)calls)->contents.size; }

static enum aiReturn file_seek(struct aiFile *calls, size_t offset, enum aiOrigin origin) {
    offset += origin == aiOrigin_SET ? 0 : origin == aiOrigin_CUR ? file_tell(calls) : file_size(calls);
    if (offset > file_size(calls)) return aiReturn_FAILURE;
    ((open_file *)calls)->position = offset;
    return aiReturn_SUCCESS;
}

static bool find_side_file(reader *r, const char *name, ty_wire_message *file) {
    if (r->source.is_obj && !r->source.request->wants_materials) return false;
    *file = ty_source_read_side_file(&r->source, name);
    bool found = file->kind == TY_WIRE_BYTES;
    if (found && r->source.is_obj) prepare_text(file);
    if (found) r->missing_name = NULL;
    if (!found && !r->missing_name) r->missing_name = strdup(name), r->missing_reason = file->bytes;
    return found;
}

static struct aiFile *file_open(struct aiFileIO *io, const char *name, const char *mode) {
    reader *r = (reader *)io->UserData;
    ty_wire_message contents = r->model;
    bool is_side_file = strcmp(name, r->name) != 0;
    if (mode[0] != 'r' || (is_side_file && !find_side_file(r, name, &contents))) return NULL;
    open_file *file = ty_child_allocate(1, sizeof *file);
    *file = (open_file){
        {.ReadProc = file_read, .TellProc = file_tell, .FileSizeProc = file_size, .SeekProc = file_seek},
        contents,
        0,
        is_side_file};
    return &file->calls;
}

static void file_close(struct aiFileIO *io, struct aiFile *calls) {
    (void)io;
    open_file *file = (open_file *)calls;
    if (file->owns_bytes) free(file->contents.bytes);
    free(file);
}

/* assimp would go on with holes in the mesh. */
static void on_log(const char *line, char *unused) {
    (void)unused;
    if (strstr(line, "faces had out-of-range indices"))
        ty_child_fail("a face names a vertex that is out of range");
}

static void read_model(reader *r, const char *path) {
    r->source.is_obj = TY_HAS_EXTENSION(path, "obj");
    if (!r->source.is_obj && !TY_HAS_EXTENSION(path, "gltf", "glb"))
        ty_child_fail("only .gltf, .glb and .obj files can be loaded");
    r->model = ty_child_read(path);
    if (r->model.kind != TY_WIRE_BYTES) ty_child_fail("%s", r->model.bytes);
    prepare_text(&r->model);
    if (r->model.size == 0) ty_child_fail("the file is empty");
    r->name = r->source.is_obj ? last_name(path) : ty_gltf_is_binary(&r->model) ? "model.glb" : "model.gltf";
    if (!r->source.is_obj) r->source.gltf = ty_gltf_prepare(&r->model);
}

const ty_source *ty_source_read(const ty_model_request *request) {
    reader *r = ty_child_allocate(1, sizeof *r);
    r->source.request = request;
    read_model(r, request->path.text);
    struct aiFileIO io = {file_open, file_close, (char *)r};
    aiAttachLogStream(&(struct aiLogStream){on_log, NULL});
    unsigned steps = aiProcess_Triangulate | (r->source.is_obj ? aiProcess_JoinIdenticalVertices : 0);
    r->source.scene = aiImportFileEx(r->name, steps, &io);
    if (!r->source.scene && r->missing_name && !r->source.is_obj)
        ty_child_fail("cannot read '%s', which it names: %s", r->missing_name, r->missing_reason);
    const char *error = r->source.scene ? NULL : aiGetErrorString();
    if (error)
        ty_child_fail("%s", strstr(error, "No suitable reader") ? "the file is damaged"
                            : strstr(error, "bad_alloc")        ? TY_TOO_MUCH_MEMORY
                                                                : error);
    if (r->missing_name && r->source.is_obj) ty_source_fail_for_missing(r->missing_name, r->missing_reason);
    return &r->source;
}
