/* What vec2, vec3 and vec4 share, written once. Each of their headers includes this after defining
 *   VEC            its type              FN(name)     the name of its function, such as ty_vec3_name
 *   MAP(f, a)      f of each component   ZIP(f, a, b) f of each pair of components
 *   JOIN(op, v)    the components with an operator between them
 *   EVERY(op, a, b) whether a comparison holds for each pair
 *   SPLAT(s)       all components alike
 * and DIRECTIONAL, if it has angles and normals. So FN(length) below is ty_vec3_length. */

#define PLUS(a, b) ((a) + (b))
#define MINUS(a, b) ((a) - (b))
#define TIMES(a, b) ((a) * (b))
#define OVER(a, b) ((a) / (b))

static inline VEC FN(splat)(double s) { return SPLAT(s); }
static inline VEC FN(add)(VEC a, VEC b) { return ZIP(PLUS, a, b); }
static inline VEC FN(sub)(VEC a, VEC b) { return ZIP(MINUS, a, b); }
static inline VEC FN(mul)(VEC a, VEC b) { return ZIP(TIMES, a, b); }
static inline VEC FN(div)(VEC a, VEC b) { return ZIP(OVER, a, b); }
static inline VEC FN(negate)(VEC v) { return MAP(-, v); }
static inline VEC FN(scale)(VEC v, double s) { return FN(mul)(v, SPLAT(s)); }
static inline VEC FN(divide)(VEC v, double s) { return FN(div)(v, SPLAT(s)); }
static inline VEC FN(add_scaled)(VEC a, VEC b, double s) { return FN(add)(a, FN(scale)(b, s)); }
static inline VEC FN(min)(VEC a, VEC b) { return ZIP(ty_min, a, b); }
static inline VEC FN(max)(VEC a, VEC b) { return ZIP(ty_max, a, b); }
static inline VEC FN(clamp)(VEC v, VEC low, VEC high) { return FN(min)(FN(max)(v, low), high); }
static inline VEC FN(abs)(VEC v) { return MAP(fabs, v); }
static inline VEC FN(floor)(VEC v) { return MAP(floor, v); }
static inline VEC FN(ceil)(VEC v) { return MAP(ceil, v); }
static inline VEC FN(round)(VEC v) { return MAP(round, v); } /* halves go away from zero */

static inline VEC FN(select)(bool condition, VEC a, VEC b) {
#define PICK(a, b) (condition ? (a) : (b))
    return ZIP(PICK, a, b);
#undef PICK
}

static inline double FN(dot)(VEC a, VEC b) {
    VEC products = FN(mul)(a, b);
    return JOIN(+, products);
}

/* Whether every component is within the tolerance. */
static inline bool FN(near)(VEC a, VEC b, double tolerance) {
#define MISS(a, b) (ty_near(a, b, tolerance) ? 0.0 : 1.0)
    VEC misses = ZIP(MISS, a, b);
    return JOIN(+, misses) == 0;
#undef MISS
}

static inline bool FN(equal)(VEC a, VEC b) { return EVERY(==, a, b); }
static inline bool FN(is_zero)(VEC v) { return FN(equal)(v, SPLAT(0)); }

static inline bool FN(is_finite)(VEC v) {
    VEC size = FN(abs)(v), limit = SPLAT(INFINITY);
    return EVERY(<, size, limit);
}

static inline double FN(length_squared)(VEC v) { return FN(dot)(v, v); }

/* The same direction, exactly, at a size where products neither overflow nor vanish. */
static inline VEC FN(rescale)(VEC v) { return FN(scale)(v, ty_safe_scale(FN(length_squared)(v))); }

static inline double FN(length)(VEC v) {
    return sqrt(FN(length_squared)(FN(rescale)(v))) * ty_safe_unscale(FN(length_squared)(v));
}

static inline double FN(distance)(VEC a, VEC b) { return FN(length)(FN(sub)(b, a)); }
static inline double FN(distance_squared)(VEC a, VEC b) { return FN(length_squared)(FN(sub)(b, a)); }

/* Zero stays zero. Dividing rounds once, where multiplying by a reciprocal would round twice. */
static inline VEC FN(normalize)(VEC v) {
    VEC safe = FN(rescale)(v);
    return FN(divide)(safe, ty_safe_divisor(sqrt(FN(length_squared)(safe))));
}

static inline VEC FN(lerp)(VEC a, VEC b, double t) {
#define BLEND(a, b) ty_lerp(a, b, t)
    return ZIP(BLEND, a, b);
#undef BLEND
}

/* A negative limit counts as 0. */
static inline VEC FN(clamp_length)(VEC v, double limit) {
    return FN(select)(FN(length)(v) <= limit, v, FN(scale)(FN(normalize)(v), ty_max(limit, 0)));
}

/* Never overshoots. A negative step moves away. */
static inline VEC FN(move_towards)(VEC from, VEC to, double step) {
    VEC gap = FN(sub)(to, from);
    return FN(select)(FN(length)(gap) <= step, to, FN(add_scaled)(from, FN(normalize)(gap), step));
}

#ifdef DIRECTIONAL
/* The part of v along `onto`, which may have any length; zero if that is zero. */
static inline VEC FN(project)(VEC v, VEC onto) {
    VEC axis = FN(rescale)(onto);
    return FN(scale)(axis, FN(dot)(v, axis) / ty_safe_divisor(FN(length_squared)(axis)));
}

static inline VEC FN(reject)(VEC v, VEC onto) { return FN(sub)(v, FN(project)(v, onto)); }
static inline double FN(scalar_project)(VEC v, VEC onto) { return FN(dot)(v, FN(normalize)(onto)); }

/* The normal may have any length; a zero one changes nothing. */
static inline VEC FN(reflect)(VEC v, VEC normal) { return FN(add_scaled)(v, FN(project)(v, normal), -2); }
#endif

#undef PLUS
#undef MINUS
#undef TIMES
#undef OVER
#undef VEC
#undef FN
#undef MAP
#undef ZIP
#undef JOIN
#undef EVERY
#undef SPLAT
#undef DIRECTIONAL
