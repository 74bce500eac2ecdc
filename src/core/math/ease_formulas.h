/* How a family of easings is made from one curve, its easing in, and the families whose curve is a power.
 * These are formulas; see scalar.h. Define FN(name) first, as ty_ease_name. */

/* The value at t, with the ends made exact. */
static inline ty_real FN(pin)(ty_real t, ty_real value) {
    return TY_CHOOSE(TY_AT_MOST(t, TY_REAL(0)), TY_REAL(0),
                     TY_CHOOSE(TY_AT_MOST(TY_REAL(1), t), TY_REAL(1), value));
}

static inline ty_real FN(mirror)(ty_real x) { return TY_MINUS(TY_REAL(1), x); }

/* Defines ty_ease_NAME_in, _out and _in_out from expressions of u: the curve, and the curve as it is
 * used for each half of an easing in and out. The rest is the parameter list. */
#define TY_EASING(name, curve, half_curve, ...)                                                              \
    static inline ty_real FN(name##_in)(__VA_ARGS__) {                                                       \
        ty_real u = t;                                                                                       \
        return FN(pin)(t, curve);                                                                            \
    }                                                                                                        \
    static inline ty_real FN(name##_out)(__VA_ARGS__) {                                                      \
        ty_real u = FN(mirror)(t);                                                                           \
        return FN(pin)(t, FN(mirror)(curve));                                                                \
    }                                                                                                        \
    static inline ty_real FN(name##_in_out)(__VA_ARGS__) {                                                   \
        ty_real u = TY_TIMES(TY_REAL(2), ty_min(t, FN(mirror)(t))), half = TY_OVER(half_curve, TY_REAL(2));  \
        return FN(pin)(t, TY_CHOOSE(TY_BELOW(t, TY_REAL(0.5)), half, FN(mirror)(half)));                     \
    }

static inline ty_real FN(quad_curve)(ty_real t) { return TY_TIMES(t, t); }
static inline ty_real FN(cubic_curve)(ty_real t) { return TY_TIMES(FN(quad_curve)(t), t); }
static inline ty_real FN(quart_curve)(ty_real t) { return FN(quad_curve)(FN(quad_curve)(t)); }
static inline ty_real FN(quint_curve)(ty_real t) { return TY_TIMES(FN(quart_curve)(t), t); }

TY_EASING(quad, FN(quad_curve)(u), FN(quad_curve)(u), ty_real t)
TY_EASING(cubic, FN(cubic_curve)(u), FN(cubic_curve)(u), ty_real t)
TY_EASING(quart, FN(quart_curve)(u), FN(quart_curve)(u), ty_real t)
TY_EASING(quint, FN(quint_curve)(u), FN(quint_curve)(u), ty_real t)
