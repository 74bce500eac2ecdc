/* The listener model: how loud, how far to one side and how muffled a source is. */
#pragma once

#include "core/math/vec3.h"

#define TY_CLEAR_CUTOFF 20000.0 /* Hz: a source that nothing muffles */
#define TY_MAX_DULLNESS 3       /* octaves under that, for a source straight behind */

typedef struct {
    ty_vec3 position, right, forward, up;
} ty_listener;

typedef struct {
    double min_distance, max_distance, rolloff;
} ty_falloff;

typedef struct {
    double left, right, gain; /* left² + right² = gain² */
    double dullness;          /* octaves by which the cutoff lies under TY_CLEAR_CUTOFF */
    ty_vec3 direction;        /* from the head: x right, y ahead, z up; not always of unit length */
} ty_hearing;

static inline ty_falloff ty_falloff_defaults(void) { return (ty_falloff){1, 100, 1}; }

ty_listener ty_listener_at(ty_vec3 position, double yaw, double pitch);
ty_hearing ty_hear(const ty_listener *listener, ty_vec3 source, const ty_falloff *falloff);

/* False where ty_hear gives silence for the distance alone. */
static inline bool ty_is_in_earshot(const ty_listener *listener, ty_vec3 source, const ty_falloff *falloff) {
    ty_vec3 offset = ty_vec3_sub(source, listener->position);
    return ty_vec3_dot(offset, offset) < falloff->max_distance * falloff->max_distance;
}

static inline double ty_dullness_cutoff(double dullness) { return TY_CLEAR_CUTOFF * exp2(-dullness); }
