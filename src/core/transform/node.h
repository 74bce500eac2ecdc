/* Nodes that can be moved and given new parents one at a time. World matrices are worked out when asked
 * for. For many nodes that all move at once, hierarchy.h is faster. */
#pragma once

#include "core/math/mat3x4.h"
#include "core/status.h"

typedef enum { TY_POSITION, TY_ROTATION, TY_SCALE, TY_CHANNELS } ty_channel;

#define TY_TRS_IDENTITY ((ty_trs){{0, 0, 0}, {1, 0, 0, 0}, {1, 1, 1}})

static inline ty_mat3x4 ty_trs_matrix(ty_trs t) { return ty_mat3x4_trs(t.position, t.rotation, t.scale); }

static inline bool ty_trs_is_finite(ty_trs t) {
    return ty_vec3_is_finite(t.position) && ty_quat_is_finite(t.rotation) && ty_vec3_is_finite(t.scale);
}

/* It must not move, nor go, while it has a parent or children. Read the fields; write through the calls. */
typedef struct ty_node {
    struct ty_node *parent, *first_child, *last_child, *previous, *next;
    struct ty_node *way_down; /* used only while refreshing */
    bool stale;               /* if so, then so are all its descendants */
    ty_trs local;
    ty_mat3x4 world;
} ty_node;

#define TY_NODE_AT_ORIGIN ((ty_node){.stale = true, .local = TY_TRS_IDENTITY})

/* TY_INVALID unless it is finite. */
ty_status ty_node_set(ty_node *node, ty_trs local);

/* `value` is a finite ty_vec3 or ty_quat, as the channel has it. */
void ty_node_set_channel(ty_node *node, ty_channel channel, const void *value);

/* Whether `top` is the node or one of its ancestors. The node may be NULL. */
bool ty_node_lies_under(const ty_node *node, ty_node *top);

/* Keeps the local transform. NULL detaches it. TY_INVALID if the node would be its own ancestor. */
ty_status ty_node_set_parent(ty_node *node, ty_node *parent);

ty_mat3x4 ty_node_world(ty_node *node);
ty_quat ty_node_world_rotation(const ty_node *node);

/* From the node's space to the other's. It does not exist when the other is scaled to nothing. */
ty_maybe_mat3x4 ty_node_transform_to(ty_node *node, ty_node *other);

/* These take world coordinates, and give TY_INVALID when a parent is scaled to nothing. */
ty_status ty_node_set_world_position(ty_node *node, ty_vec3 position);
/* Turns +y to the point and +z toward `up`. At the node's own place, the point changes nothing. */
ty_status ty_node_look_at(ty_node *node, ty_vec3 point, ty_vec3 up);
/* As ty_node_set_parent, but the node stays where it is in the world. Shear is lost. */
ty_status ty_node_attach(ty_node *node, ty_node *parent);
