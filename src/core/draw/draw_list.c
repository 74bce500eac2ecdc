#include "core/draw/draw_list.h"

#include <stdlib.h>
#include <string.h>

void ty_draw_list_clear(ty_draw_list *list) {
    for (size_t i = 0; i < ty_draw_list_length(list); i++) {
        ty_draw_command *command = &ty_draw_list_commands(list)[i];
        ty_release(command->settings.target);
        ty_release(command->settings.shader);
        ty_release(command->settings.values);
        ty_release(command->settings.mesh);
        ty_release(command->image);
    }
    for (int i = 0; i < TY_STREAM_COUNT; i++) list->streams[i].size = 0;
    list->paints_canvas = list->screen_has_depth = false;
}

void ty_draw_list_free(ty_draw_list *list) {
    ty_draw_list_clear(list);
    for (int i = 0; i < TY_STREAM_COUNT; i++) free(list->streams[i].bytes);
    *list = (ty_draw_list){0};
}

bool ty_draw_list_equal(const ty_draw_list *a, const ty_draw_list *b) {
    for (int i = 0; i < TY_STREAM_COUNT; i++) {
        size_t size = a->streams[i].size;
        if (size != b->streams[i].size) return false;
        if (size > 0 && memcmp(a->streams[i].bytes, b->streams[i].bytes, size) != 0) return false;
    }
    return true;
}

ty_status ty_stream_grow(ty_stream *stream, size_t more) {
    if (more > TY_DRAW_STREAM_LIMIT - stream->size) return TY_LIMIT;
    size_t capacity = stream->capacity ? stream->capacity : 4096;
    while (capacity < stream->size + more) capacity *= 2;
    char *bytes = realloc(stream->bytes, capacity);
    if (!bytes) return TY_NO_MEMORY;
    stream->bytes = bytes;
    stream->capacity = capacity;
    return TY_OK;
}

static bool join(ty_draw_command *last, const ty_draw_settings *settings, ty_image *image, int sampling) {
    if (memcmp(&last->settings, settings, sizeof *settings) != 0) return false;
    if (last->image == image && last->sampling == sampling) return true;
    if (settings->kind != TY_DRAW_TRIANGLES || (image && last->image)) return false;
    last->has_shapes = 1;
    if (image) {
        last->image = ty_retain(image);
        last->sampling = sampling;
    }
    return true;
}

static size_t next_element(const ty_draw_list *list, ty_draw_kind kind) {
    switch (kind) {
    case TY_DRAW_TRIANGLES: return list->streams[TY_STREAM_INDICES].size / sizeof(uint32_t);
    case TY_DRAW_SPRITES: return list->streams[TY_STREAM_PLACES].size / sizeof(ty_sprite_place);
    case TY_DRAW_MESHES: return list->streams[TY_STREAM_INSTANCES].size / sizeof(ty_mesh_instance);
    default: return 0;
    }
}

ty_status ty_draw_list_select(ty_draw_list *list, const ty_draw_settings *settings, ty_image *image,
                              int sampling) {
    ty_stream *commands = &list->streams[TY_STREAM_COMMANDS];
    if (commands->size > 0 && join(ty_draw_list_last(list), settings, image, sampling)) return TY_OK;
    ty_status status = ty_stream_reserve(commands, sizeof(ty_draw_command));
    if (status != TY_OK) return status;
    commands->size += sizeof(ty_draw_command);
    *ty_draw_list_last(list) = (ty_draw_command){*settings, ty_retain(image),
                                                 sampling,  (uint32_t)next_element(list, settings->kind),
                                                 0,         settings->kind == TY_DRAW_TRIANGLES && !image};
    ty_retain(settings->target);
    ty_retain(settings->shader);
    ty_retain(settings->values);
    ty_retain(settings->mesh);
    if (settings->target)
        list->paints_canvas = true;
    else if (settings->depth != TY_DEPTH_IGNORE)
        list->screen_has_depth = true;
    return TY_OK;
}
