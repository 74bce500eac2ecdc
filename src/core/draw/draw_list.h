/* What a frame has drawn, in the form that a renderer submits. Positions are in the target's pixels from its
   top left, with a depth from -1 (near) to 1. Neighbouring draws with the same settings share a command. */
#pragma once

#include "core/draw/mesh.h"
#include "core/draw/shader.h"

#define TY_DRAW_STREAM_LIMIT ((size_t)256 << 20) /* bytes in each stream of a list */

/* Edges are smoothed without multisampling: a pixel's opacity is cover * clamp(reach - length(edge), 0, 1).
   So a disc is one quad, and a line two vertices a point. */
typedef struct {
    float x, y, depth;
    float edge_x, edge_y, reach;
    float u, v;
    ty_color color;
    uint8_t cover, textured, unused[2]; /* 0 or 255 */
} ty_draw_vertex;

/* A sprite is a place and a look, so that a crowd of like ones costs 16 bytes each. */
typedef struct {
    float x, y, depth;
    uint32_t look;
} ty_sprite_place;

typedef struct {
    float edges[4];  /* x and y of its top edge, then of its left */
    float region[4]; /* left, top, right and bottom, from 0 to 1 across the image */
    float corner[2]; /* from the place to its top left */
    ty_color color;
    uint32_t unused;
} ty_sprite_look;

typedef struct {
    float matrix[3][4]; /* to the world, less the camera's position */
    float stretch;      /* added to a vertex's z, with that z's sign */
    float lit;          /* 1, or 0 for its plain colour */
    ty_color color;
} ty_mesh_instance;

/* The camera and the light of some meshes. */
typedef struct {
    float lens[4][4]; /* rows that give x, y, depth and w */
    float toward_sun[3], sun[3], ambient[3];
    float fog[4]; /* its colour, and 1 / the distance at which it hides everything */
} ty_draw_scene;

typedef enum {
    TY_BLEND_ALPHA,
    TY_BLEND_ADD,
    TY_BLEND_SUBTRACT,
    TY_BLEND_MULTIPLY,
    TY_BLEND_SCREEN,
    TY_BLEND_ERASE,
    TY_BLEND_REPLACE,
} ty_blend;

typedef struct {
    int left, top, right, bottom;
} ty_pixel_box;

typedef enum { TY_DRAW_TRIANGLES, TY_DRAW_SPRITES, TY_DRAW_MESHES, TY_DRAW_CLEAR } ty_draw_kind;
typedef enum { TY_DEPTH_IGNORE, TY_DEPTH_TEST, TY_DEPTH_WRITE } ty_depth;

/* Compared as bytes, so it must have no padding. */
typedef struct {
    ty_image *target; /* NULL is the screen */
    ty_shader *shader;
    ty_uniform_values *values;
    ty_mesh *mesh;
    ty_pixel_box clip;
    ty_draw_kind kind;
    ty_blend blend;
    ty_depth depth;
    uint32_t depth_pass; /* depth starts afresh when this changes */
    uint32_t scene;
    ty_color clear;
} ty_draw_settings;

typedef struct {
    ty_draw_settings settings;
    ty_image *image;
    int sampling;
    uint32_t first, count; /* indices, places or instances */
    uint32_t has_shapes;   /* 1 if some of its triangles are not text */
} ty_draw_command;

typedef enum {
    TY_STREAM_COMMANDS,
    TY_STREAM_VERTICES,
    TY_STREAM_INDICES, /* uint32_t */
    TY_STREAM_PLACES,
    TY_STREAM_LOOKS,
    TY_STREAM_INSTANCES,
    TY_STREAM_SCENES,
    TY_STREAM_COUNT,
} ty_stream_name;

typedef struct {
    char *bytes;
    size_t size, capacity;
} ty_stream;

/* All zeros is an empty list. It holds a reference to everything that its commands name. */
typedef struct {
    ty_stream streams[TY_STREAM_COUNT];
    bool paints_canvas, screen_has_depth;
} ty_draw_list;

void ty_draw_list_clear(ty_draw_list *list);
void ty_draw_list_free(ty_draw_list *list);
bool ty_draw_list_equal(const ty_draw_list *a, const ty_draw_list *b);

ty_status ty_stream_grow(ty_stream *stream, size_t more);

/* Makes room for `more` bytes at the end, which the caller fills and adds to the size. */
static inline ty_status ty_stream_reserve(ty_stream *stream, size_t more) {
    return more <= stream->capacity - stream->size ? TY_OK : ty_stream_grow(stream, more);
}

static inline void *ty_stream_end(const ty_stream *stream) { return stream->bytes + stream->size; }

static inline size_t ty_draw_list_length(const ty_draw_list *list) {
    return list->streams[TY_STREAM_COMMANDS].size / sizeof(ty_draw_command);
}

static inline ty_draw_command *ty_draw_list_commands(const ty_draw_list *list) {
    return (ty_draw_command *)list->streams[TY_STREAM_COMMANDS].bytes;
}

/* The list must have one. */
static inline ty_draw_command *ty_draw_list_last(const ty_draw_list *list) {
    return (ty_draw_command *)ty_stream_end(&list->streams[TY_STREAM_COMMANDS]) - 1;
}

/* Leaves as the last command one with these settings, to whose count the caller adds. Triangles without an
   image can join those with any. */
ty_status ty_draw_list_select(ty_draw_list *list, const ty_draw_settings *settings, ty_image *image,
                              int sampling);
