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

static inline ty_real ty_curve_quad(ty_real t) { return TY_TIMES(t, t); }
static inline ty_real ty_curve_cubic(ty_real t) { return TY_TIMES(ty_curve_quad(t), t); }
static inline ty_real ty_curve_quart(ty_real t) { return ty_curve_quad(ty_curve_quad(t)); }
static inline ty_real ty_curve_quint(ty_real t) { return TY_TIMES(ty_curve_quart(t), t); }

TY_EASING(quad, ty_curve_quad(u), ty_curve_quad(u), ty_real t)
TY_EASING(cubic, ty_curve_cubic(u), ty_curve_cubic(u), ty_real t)
TY_EASING(quart, ty_curve_quart(u), ty_curve_quart(u), ty_real t)
TY_EASING(quint, ty_curve_quint(u), ty_curve_quint(u), ty_real t)
