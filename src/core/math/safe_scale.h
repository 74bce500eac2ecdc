/* Keeps the squares of tiny and huge vectors in range. These are formulas; see scalar.h. */

static inline ty_real ty_by_size(ty_real length_squared, ty_real if_tiny, ty_real if_huge) {
    return ty_pick(TY_RARELY(TY_BELOW(length_squared, TY_REAL(0x1p-400))), if_tiny,
                   ty_pick(TY_RARELY(TY_BELOW(TY_REAL(0x1p400), length_squared)), if_huge, TY_REAL(1)));
}

/* A power of two that brings a vector with this squared length into the range where squaring is safe. */
static inline ty_real ty_safe_scale(ty_real length_squared) {
    return ty_by_size(length_squared, TY_REAL(0x1p600), TY_REAL(0x1p-600));
}

/* 1 / ty_safe_scale(length_squared) */
static inline ty_real ty_safe_unscale(ty_real length_squared) {
    return ty_by_size(length_squared, TY_REAL(0x1p-600), TY_REAL(0x1p600));
}

/* For dividing by the length, or squared length, of a vector scaled so: only 0 is below this. */
static inline ty_real ty_safe_divisor(ty_real size) { return ty_max(size, TY_REAL(0x1p-1000)); }
