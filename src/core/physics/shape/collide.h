/* How a rounded box meets any shape. Positions are the rounded box's, measured from the other's origin. */
#pragma once

#include "core/physics/shape/geometry.h"

/* Shapes this near are touching, and a path that goes no deeper than this only grazes. That is what lets a
 * box slide over the seams of a floor. It is well above the rounding of any coordinate. */
#define TY_TOUCH 1e-6

typedef struct {
    ty_rounded sum;              /* the mover, plus the other shape if that is rounded too */
    const ty_geometry *geometry; /* otherwise the other shape */
    unsigned lock;               /* axes along which an overlap cannot be undone */
} ty_meeting;

typedef struct {
    ty_vec3 normal; /* toward the mover */
    double gap;     /* negative in an overlap; between sharp corners, less than the distance */
    double rim;     /* how far inside the rim of a flat face the contact lies; 0 on a curve */
} ty_gap;

static inline ty_gap ty_ball_gap(ty_vec3 outside, double squared, double radius, double rim) {
    double distance = sqrt(squared);
    return (ty_gap){ty_vec3_divide(outside, distance), distance - radius, rim};
}

ty_gap ty_box_gap(const ty_meeting *meeting, ty_vec3 at);

static inline ty_gap ty_rounded_gap(const ty_meeting *meeting, ty_vec3 at) {
    if (meeting->sum.half.z == 0) { /* only two spheres add up to that */
        double squared = ty_vec3_length_squared(at);
        if (squared > 1e-200) return ty_ball_gap(at, squared, meeting->sum.radius, 0);
    }
    return ty_box_gap(meeting, at);
}

ty_gap ty_polytope_gap(const ty_polytope *polytope, ty_rounded mover, ty_vec3 at);

#define TY_MAX_GAPS 6

/* The contacts no farther than `reach`, the deepest first. Only a mesh has more than one. */
int ty_gaps_within(const ty_meeting *meeting, ty_vec3 at, double reach, ty_gap out[TY_MAX_GAPS]);

/* From a point to the surface, or 0 inside. A mesh gives infinity beyond the limit. */
double ty_surface_distance(const ty_meeting *point, ty_vec3 at, double limit);

/* Whether two convex shapes or meshes overlap. `at` is the first one's origin. */
bool ty_geometries_overlap(const ty_geometry *a, const ty_geometry *b, ty_vec3 at);

typedef struct {
    ty_vec3 from, delta;
    double sink;       /* how deep the mover may go before it is stopped */
    double graze;      /* how much deeper the path must lead to count as a hit */
    ty_vec3 only_from; /* zero, or the side from which a one-way shape blocks */
} ty_course;

typedef struct {
    double fraction;
    double rank;  /* when the hit is beyond doubt, so that a face comes before a seam that is met with it */
    double depth; /* of the overlap where it stops */
    ty_vec3 normal;
} ty_strike;

/* True, and updates `best`, if the path strikes the shape with a lower rank. A path that starts in an
 * overlap strikes only if it leads deeper. */
bool ty_sweep(const ty_meeting *meeting, const ty_course *path, ty_strike *best);

/* Whether a one-way shape holds up a contact. The shorter `side` is, the less the normal may lean from it. */
static inline bool ty_holds_from(ty_vec3 side, ty_vec3 normal, double gap, double sink) {
    return ty_vec3_dot(side, normal) > 0.5 && gap >= -(sink + 8 * TY_TOUCH);
}

typedef struct {
    double distance;
    ty_vec3 normal;
    ty_vec3 skimmed; /* zero, or the normal of a face in whose plane the ray runs */
    ty_vec3 across;  /* zero, or a way across the edge on which it enters */
} ty_ray_strike;

/* True, and updates `best`, if the ray enters the shape no farther away. The direction is unit. */
bool ty_ray_shape(const ty_meeting *point, ty_vec3 from, ty_vec3 direction, ty_ray_strike *best);
