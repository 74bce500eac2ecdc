#include "core/transform/skeleton.h"

#include "core/transform/arena.h"

static size_t lay_out(ty_skeleton *skeleton, void *memory, size_t count) {
    ty_fixed_arena arena = {memory, ty_hierarchy_bytes(count)};
    skeleton->offsets = ty_fixed_arena_take(&arena, count, sizeof *skeleton->offsets);
    return arena.used;
}

size_t ty_skeleton_bytes(size_t bone_count) { return lay_out(&(ty_skeleton){0}, NULL, bone_count); }

void ty_skeleton_init(ty_skeleton *skeleton, void *memory, size_t bone_count) {
    lay_out(skeleton, memory, bone_count);
    ty_hierarchy_init(&skeleton->rest, memory, bone_count);
    for (size_t i = 0; i < bone_count; i++) skeleton->offsets[i] = (ty_maybe_mat3x4){0};
}

void ty_skeleton_bind(ty_skeleton *skeleton) {
    const ty_mat3x4 *world = ty_hierarchy_world(&skeleton->rest);
    for (size_t i = 0; i < skeleton->rest.count; i++)
        if (!skeleton->offsets[i].exists) skeleton->offsets[i] = ty_mat3x4_inverse(world[i]);
}
