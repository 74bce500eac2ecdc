/* The arithmetic, lengths and projections of vectors. These are formulas; see scalar.h.
 * vector_shared.h tells what must be defined first. */

static inline VEC FN(splat)(ty_real s) { return SPLAT(s); }
static inline VEC FN(add)(VEC a, VEC b) { return ZIP(TY_PLUS, a, b); }
static inline VEC FN(sub)(VEC a, VEC b) { return ZIP(TY_MINUS, a, b); }
static inline VEC FN(mul)(VEC a, VEC b) { return ZIP(TY_TIMES, a, b); }
static inline VEC FN(div)(VEC a, VEC b) { return ZIP(TY_OVER, a, b); }
static inline VEC FN(scale)(VEC v, ty_real s) { return FN(mul)(v, SPLAT(s)); }
static inline VEC FN(divide)(VEC v, ty_real s) { return FN(div)(v, SPLAT(s)); }
static inline VEC FN(add_scaled)(VEC a, VEC b, ty_real s) { return FN(add)(a, FN(scale)(b, s)); }
static inline VEC FN(min)(VEC a, VEC b) { return ZIP(ty_min, a, b); }
static inline VEC FN(max)(VEC a, VEC b) { return ZIP(ty_max, a, b); }
static inline VEC FN(clamp)(VEC v, VEC low, VEC high) { return FN(min)(FN(max)(v, low), high); }

static inline VEC FN(select)(ty_truth condition, VEC a, VEC b) {
#define PICK(a, b) TY_CHOOSE(condition, a, b)
    return ZIP(PICK, a, b);
#undef PICK
}

static inline ty_real FN(dot)(VEC a, VEC b) {
    VEC products = FN(mul)(a, b);
    return FOLD(TY_PLUS, products);
}

static inline ty_real FN(length_squared)(VEC v) { return FN(dot)(v, v); }

/* The same direction, exactly, at a size where products neither overflow nor vanish. */
static inline VEC FN(rescale)(VEC v) { return FN(scale)(v, ty_safe_scale(FN(length_squared)(v))); }

static inline ty_real FN(length)(VEC v) {
    return TY_TIMES(TY_ROOT(FN(length_squared)(FN(rescale)(v))), ty_safe_unscale(FN(length_squared)(v)));
}

static inline ty_real FN(distance)(VEC a, VEC b) { return FN(length)(FN(sub)(b, a)); }
static inline ty_real FN(distance_squared)(VEC a, VEC b) { return FN(length_squared)(FN(sub)(b, a)); }

/* Zero stays zero. Dividing rounds once, where multiplying by a reciprocal would round twice. */
static inline VEC FN(normalize)(VEC v) {
    VEC safe = FN(rescale)(v);
    return FN(divide)(safe, ty_safe_divisor(TY_ROOT(FN(length_squared)(safe))));
}

/* A negative limit counts as 0. */
static inline VEC FN(clamp_length)(VEC v, ty_real limit) {
    ty_truth is_within = TY_AT_MOST(FN(length)(v), limit);
    return FN(select)(is_within, v, FN(scale)(FN(normalize)(v), ty_max(limit, TY_REAL(0))));
}

/* Never overshoots. A negative step moves away. */
static inline VEC FN(move_towards)(VEC from, VEC to, ty_real step) {
    VEC gap = FN(sub)(to, from);
    ty_truth arrives = TY_AT_MOST(FN(length)(gap), step);
    return FN(select)(arrives, to, FN(add_scaled)(from, FN(normalize)(gap), step));
}

#ifdef DIRECTIONAL
/* The part of v along `onto`, which may have any length; zero if that is zero. */
static inline VEC FN(project)(VEC v, VEC onto) {
    VEC axis = FN(rescale)(onto);
    return FN(scale)(axis, TY_OVER(FN(dot)(v, axis), ty_safe_divisor(FN(length_squared)(axis))));
}

static inline VEC FN(reject)(VEC v, VEC onto) { return FN(sub)(v, FN(project)(v, onto)); }
static inline ty_real FN(scalar_project)(VEC v, VEC onto) { return FN(dot)(v, FN(normalize)(onto)); }

/* The normal may have any length; a zero one changes nothing. */
static inline VEC FN(reflect)(VEC v, VEC normal) {
    return FN(add_scaled)(v, FN(project)(v, normal), TY_REAL(-2));
}
#endif

#ifdef SPATIAL
static inline VEC FN(cross)(VEC a, VEC b) {
#define ACROSS(i, k) TY_MINUS(TY_TIMES(a.i, b.k), TY_TIMES(a.k, b.i))
    return (VEC){.x = ACROSS(y, z), .y = ACROSS(z, x), .z = ACROSS(x, y)};
#undef ACROSS
}
#endif
