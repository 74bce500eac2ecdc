#include "host/mods/asset_check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bindings/audio/service.h"
#include "bindings/gfx/service.h"
#include "bindings/model/service.h"
#include "core/model/model.h"
#include "host/mods/guard.h"
#include "host/mods/mods.h"

static const char TOO_LARGE[] = "it is larger than the mod's limit of memory";

static const char *try_picture(const ty_mod *mod, const char *bytes, size_t size) {
    const ty_gfx_service *gfx = mod->mods->services->gfx;
    int width = 0, height = 0;
    const char *reason = gfx->measure_image(bytes, size, &width, &height);
    if (reason) return reason;
    if ((size_t)width * (size_t)height * sizeof(ty_color) > mod->mods->limits.memory) return TOO_LARGE;
    ty_image *image = NULL;
    reason = gfx->decode_image(bytes, size, &image);
    ty_release(image);
    return reason;
}

static const char *try_font(const ty_mod *mod, const char *bytes, size_t size) {
    const ty_gfx_service *gfx = mod->mods->services->gfx;
    ty_face *face = NULL;
    const char *reason = gfx->open_face(gfx->self, bytes, size, &face);
    ty_release(face);
    return reason;
}

static const char *try_bytes(const ty_mod *mod, const ty_path *path,
                             const char *(*attempt)(const ty_mod *, const char *, size_t)) {
    char *bytes = NULL;
    size_t size = 0;
    const char *reason = ty_files_read(&mod->own, path->text, &bytes, &size);
    if (!reason && attempt) reason = attempt(mod, bytes, size);
    free(bytes);
    return reason;
}

/* Music is streamed and may be long, so it has several times the room. */
static const char *try_sound(const ty_mod *mod, const ty_path *path) {
    ty_sound *sound = NULL;
    const char *reason =
        mod->mods->services->sound->decode(&mod->own, path, 4 * mod->mods->limits.memory, &sound);
    if (sound) ty_sound_release(sound);
    return reason;
}

/* A model's side file is the mod's or, failing that, the game's, with or without its first folder. */
static const ty_files_service *find_side_file(const ty_mod *mod, ty_path *path, ty_file_info *info) {
    const ty_files_service *own = &mod->own, *game = mod->mods->game_files;
    if (!own->stat(own->self, path, info)) return own;
    const char *rest = strchr(path->text, '/');
    if (rest && game->stat(game->self, path, info)) memmove(path->text, rest + 1, strlen(rest));
    return game;
}

static const char *side_stat(void *mod, const ty_path *path, ty_file_info *info) {
    ty_path found = *path;
    const ty_files_service *files = find_side_file(mod, &found, info);
    return files->stat(files->self, &found, info);
}

static const char *side_read(void *mod, const ty_path *path, void *bytes, size_t size) {
    ty_path found = *path;
    const ty_files_service *files = find_side_file(mod, &found, &(ty_file_info){0});
    return files->read(files->self, &found, bytes, size);
}

static const char *try_model(const ty_mod *mod, const ty_path *path) {
    ty_files_service files = {.self = (void *)mod, .stat = side_stat, .read = side_read};
    ty_model *model = ty_model_create();
    if (!model) return TOO_LARGE;
    const ty_model_data *data = &model->data;
    const char *reason =
        mod->mods->services->model->import(&(ty_model_request){&files, *path, true}, &model->data);
    if (!reason)
        reason = ty_model_data_bytes(data) > mod->mods->limits.memory ? TOO_LARGE : ty_model_build(model);
    for (size_t i = 0; !reason && i < data->pictures.count; i++) {
        ty_slice file = data->pictures.items[i].bytes;
        reason = try_picture(mod, data->bytes.items + file.first, file.count);
    }
    ty_release(model);
    return reason;
}

static const char *try_asset(const ty_mod *mod, const ty_path *path, size_t size) {
    const char *name = path->text;
    if (size > mod->mods->limits.memory) return TOO_LARGE;
    if (TY_HAS_EXTENSION(name, "gltf", "glb", "obj")) return try_model(mod, path);
    if (TY_HAS_EXTENSION(name, "wav", "aif", "aiff", "flac", "ogg", "oga", "opus", "mp3"))
        return try_sound(mod, path);
    if (TY_HAS_EXTENSION(name, "png", "jpg", "jpeg")) return try_bytes(mod, path, try_picture);
    return try_bytes(mod, path, TY_HAS_EXTENSION(name, "ttf", "otf") ? try_font : NULL);
}

bool ty_check_asset(ty_mod *mod, const ty_path *path, size_t size) {
    if (ty_names_have(&mod->checked, path->text)) return true;
    const char *reason = try_asset(mod, path, size);
    if (!reason) return ty_names_add(&mod->checked, path->text), true;
    char error[2 * TY_PATH_SIZE];
    (void)snprintf(error, sizeof error, "cannot load its '%s': %s", path->text, reason);
    ty_party_stop(mod->party, error);
    ty_guard_request_review(mod->party);
    return false;
}
