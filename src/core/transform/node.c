#include "core/transform/node.h"

#include <stddef.h>

/* The node after this one's descendants, in a walk of those of `top`. Walks use no stack, so chains may be
 * of any length. */
static ty_node *after_branch(ty_node *node, const ty_node *top) {
    while (node != top && !node->next) node = node->parent;
    return node == top ? NULL : node->next;
}

static void make_stale(ty_node *top) {
    for (ty_node *node = top; node;) {
        bool descend = !node->stale && node->first_child;
        node->stale = true;
        node = descend ? node->first_child : after_branch(node, top);
    }
}

ty_status ty_node_set(ty_node *node, ty_trs local) {
    if (!ty_trs_is_finite(local)) return TY_INVALID;
    node->local = local;
    make_stale(node);
    return TY_OK;
}

void ty_node_set_channel(ty_node *node, ty_channel channel, const void *value) {
    if (channel == TY_ROTATION)
        node->local.rotation = *(const ty_quat *)value;
    else
        *(channel == TY_SCALE ? &node->local.scale : &node->local.position) = *(const ty_vec3 *)value;
    make_stale(node);
}

/* Goes up from `node` and through the descendants of `top` in step. The first meets `top` before the second
 * runs out, or never; so building a long chain from either end takes linear time. */
bool ty_node_lies_under(const ty_node *node, ty_node *top) {
    for (ty_node *below = top; node && below; node = node->parent) {
        if (node == top) return true;
        below = below->first_child ? below->first_child : after_branch(below, top);
    }
    return false;
}

static void detach(ty_node *node) {
    *(node->previous ? &node->previous->next : &node->parent->first_child) = node->next;
    *(node->next ? &node->next->previous : &node->parent->last_child) = node->previous;
    node->parent = node->previous = node->next = NULL;
}

static void append(ty_node *parent, ty_node *node) {
    node->parent = parent;
    node->previous = parent->last_child;
    *(node->previous ? &node->previous->next : &parent->first_child) = node;
    parent->last_child = node;
}

ty_status ty_node_set_parent(ty_node *node, ty_node *parent) {
    if (parent == node->parent) return TY_OK;
    if (ty_node_lies_under(parent, node)) return TY_INVALID;
    if (node->parent) detach(node);
    if (parent) append(parent, node);
    make_stale(node);
    return TY_OK;
}

static void refresh(ty_node *node) {
    node->way_down = NULL;
    for (; node->parent && node->parent->stale; node = node->parent) node->parent->way_down = node;
    for (; node; node = node->way_down) {
        ty_mat3x4 local = ty_trs_matrix(node->local);
        node->world = node->parent ? ty_mat3x4_mul(node->parent->world, local) : local;
        node->stale = false;
    }
}

ty_mat3x4 ty_node_world(ty_node *node) {
    if (node->stale) refresh(node);
    return node->world;
}

ty_quat ty_node_world_rotation(const ty_node *node) {
    ty_quat rotation = TY_QUAT_IDENTITY;
    for (; node; node = node->parent)
        rotation = ty_quat_mul(ty_quat_normalize(node->local.rotation), rotation);
    return rotation;
}

static ty_maybe_mat3x4 world_to(ty_node *node) {
    return ty_mat3x4_inverse(node ? ty_node_world(node) : TY_MAT3X4_IDENTITY);
}

ty_maybe_mat3x4 ty_node_transform_to(ty_node *node, ty_node *other) {
    ty_maybe_mat3x4 back = world_to(other);
    return (ty_maybe_mat3x4){ty_mat3x4_mul(back.value, ty_node_world(node)), back.exists};
}

ty_status ty_node_set_world_position(ty_node *node, ty_vec3 position) {
    ty_maybe_mat3x4 back = world_to(node->parent);
    ty_trs local = node->local;
    local.position = ty_mat3x4_transform_point(back.value, position);
    return back.exists ? ty_node_set(node, local) : TY_INVALID;
}

/* Aiming in the parent's space is right even when the parent is stretched or mirrored. */
ty_status ty_node_look_at(ty_node *node, ty_vec3 point, ty_vec3 up) {
    ty_maybe_mat3x4 back = world_to(node->parent);
    if (!back.exists) return TY_INVALID;
    ty_vec3 away = ty_vec3_sub(point, ty_mat3x4_column(ty_node_world(node), 3));
    if (ty_vec3_is_zero(away)) return TY_OK;
    ty_trs local = node->local;
    local.rotation = ty_quat_look(ty_mat3x4_transform_direction(back.value, away),
                                  ty_mat3x4_transform_direction(back.value, up));
    return ty_node_set(node, local);
}

ty_status ty_node_attach(ty_node *node, ty_node *parent) {
    ty_maybe_mat3x4 relative = ty_node_transform_to(node, parent);
    ty_trs local = ty_mat3x4_decompose(relative.value);
    if (!relative.exists || !ty_trs_is_finite(local)) return TY_INVALID;
    ty_status status = ty_node_set_parent(node, parent);
    return status == TY_OK ? ty_node_set(node, local) : status;
}
