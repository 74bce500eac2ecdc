/* What vec2, vec3 and vec4 share, written once. Each of their headers includes this after defining
 *   VEC            its type              FN(name)     the name of its function, such as ty_vec3_name
 *   MAP(f, a)      f of each component   ZIP(f, a, b) f of each pair of components
 *   FOLD(f, v)     the components joined by f, from the left
 *   EVERY(op, a, b) whether a comparison holds for each pair
 *   SPLAT(s)       all components alike
 * and DIRECTIONAL, if it has angles and normals, and SPATIAL, if a cross product. So FN(abs) below is
 * ty_vec3_abs. */

#include "core/math/vector_formulas.h"

static inline VEC FN(negate)(VEC v) { return MAP(-, v); }
static inline VEC FN(abs)(VEC v) { return MAP(fabs, v); }
static inline VEC FN(floor)(VEC v) { return MAP(floor, v); }
static inline VEC FN(ceil)(VEC v) { return MAP(ceil, v); }
static inline VEC FN(round)(VEC v) { return MAP(round, v); } /* halves go away from zero */

/* Whether every component is within the tolerance. */
static inline bool FN(near)(VEC a, VEC b, double tolerance) {
#define MISS(a, b) (ty_near(a, b, tolerance) ? 0.0 : 1.0)
    VEC misses = ZIP(MISS, a, b);
    return FOLD(TY_PLUS, misses) == 0;
#undef MISS
}

static inline bool FN(equal)(VEC a, VEC b) { return EVERY(==, a, b); }
static inline bool FN(is_zero)(VEC v) { return FN(equal)(v, SPLAT(0)); }

static inline bool FN(is_finite)(VEC v) {
    VEC size = FN(abs)(v), limit = SPLAT(INFINITY);
    return EVERY(<, size, limit);
}

static inline VEC FN(lerp)(VEC a, VEC b, double t) {
#define BLEND(a, b) ty_lerp(a, b, t)
    return ZIP(BLEND, a, b);
#undef BLEND
}

#undef VEC
#undef FN
#undef MAP
#undef ZIP
#undef FOLD
#undef EVERY
#undef SPLAT
#undef DIRECTIONAL
#undef SPATIAL
