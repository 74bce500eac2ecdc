#include "core/transform/blend.h"

#include "core/transform/quad.h"

typedef int64_t mask __attribute__((vector_size(32))); /* all ones where a comparison holds */

#define PICK(where, a, b) ((ty_quad)(((where) & (mask)(a)) | (~(where) & (mask)(b))))

ty_turns ty_turns_for(ty_hierarchy *tree) {
    size_t padded = 4 * ty_quads_for(tree->count);
    double *lanes = memset(tree->world, 0, 5 * padded * sizeof *lanes);
    tree->stale = true;
    return (ty_turns){{TY_ARRAY_QUAT, tree->count, padded, lanes}, lanes + 4 * padded};
}

TY_INLINE void take_root(ty_quad *x) {
    double roots[4];
    for (int i = 0; i < 4; i++) roots[i] = sqrt((*x)[i]);
    memcpy(x, roots, sizeof roots);
}

/* Makes each n into sin(n a) / sin(a), by its series in cos(a) - 1. With a up to 22.5 degrees and n from 0 to
 * 4, the next term is below half a bit. */
TY_INLINE void to_sine_ratio(ty_quad *n, const ty_quad *cosine) {
    ty_quad term = *n, rest = {0};
#pragma GCC unroll 10
    for (int i = 1; i <= 10; i++) {
        term *= (*n * *n - (double)(i * i)) * ((*cosine - 1) * (1.0 / (i * (2 * i + 1))));
        rest += term;
    }
    *n += rest;
}

#define DOT(a, b) (((a)[0] * (b)[0] + (a)[1] * (b)[1]) + ((a)[2] * (b)[2] + (a)[3] * (b)[3]))

/* Four of ty_quat_slerp, within a few bits, for t from 0 to 1. This form needs no angle, and so it
 * vectorises. */
TY_INLINE void slerp(const ty_quad a[4], const ty_quad b[4], const ty_quad *t, ty_quad out[4]) {
    ty_quad a_length = DOT(a, a), b_length = DOT(b, b), dot = DOT(a, b);
    take_root(&a_length), take_root(&b_length);
    ty_quad half = 0.5 + 0.5 * PICK(dot < 0, -dot, dot) / (a_length * b_length);
    take_root(&half);
    ty_quad quarter = 0.5 + 0.5 * half; /* both end as cosines of those parts of the arc */
    take_root(&quarter);
    ty_quad of_a = 4 - 4 * *t, of_b = 4 * *t, unit = 0.25 / (half * quarter * (a_length * b_length));
    to_sine_ratio(&of_a, &quarter), to_sine_ratio(&of_b, &quarter);
    of_a *= unit * b_length, of_b *= unit * PICK(dot < 0, -a_length, a_length);
    for (int c = 0; c < 4; c++) out[c] = a[c] * of_a + b[c] * of_b;
}

TY_INLINE void turn(ty_array rotations, ty_turns turns) {
    for (size_t i = 0; i < rotations.count; i += 4) {
        ty_quad from[4], to[4], turned[4], t = TY_QUAD_AT(turns.fractions + i);
        mask differs = {0};
        for (int c = 0; c < 4; c++) {
            from[c] = TY_QUAD_AT(ty_array_lane(&rotations, c) + i);
            to[c] = TY_QUAD_AT(ty_array_lane(&turns.toward, c) + i);
            differs |= from[c] != to[c];
        }
        mask moves = differs & (t > 0);
        if (!(moves[0] | moves[1] | moves[2] | moves[3])) continue;
        slerp(from, to, &t, turned);
        for (int c = 0; c < 4; c++)
            TY_QUAD_AT(ty_array_lane(&rotations, c) + i) =
                PICK(moves, PICK(t == 1, to[c], turned[c]), from[c]);
    }
}

static void turn_base(const ty_array *rotations, const ty_turns *turns) { turn(*rotations, *turns); }
TY_TARGET_AVX2 static void turn_avx2(const ty_array *rotations, const ty_turns *turns) {
    turn(*rotations, *turns);
}

void ty_hierarchy_turn(ty_hierarchy *tree, const ty_turns *turns) {
    (tree->level >= TY_CPU_AVX2 ? turn_avx2 : turn_base)(&tree->local[TY_ROTATION], turns);
}

static void move(const ty_array *points, const ty_array *toward, const double *fractions) {
    for (int axis = 0; axis < 3; axis++) {
        double *from = ty_array_lane(points, axis);
        const double *to = ty_array_lane(toward, axis);
        for (size_t i = 0; i < points->count; i++)
            if (from[i] != to[i]) from[i] = ty_lerp(from[i], to[i], fractions[i]);
    }
}

void ty_hierarchy_blend(ty_hierarchy *tree, const ty_hierarchy *toward, double fraction, int32_t top) {
    if (fraction == 0 || tree == toward) return;
    ty_turns turns = {toward->local[TY_ROTATION], ty_turns_for(tree).fractions};
    for (size_t i = 0; i < tree->count; i++) {
        int32_t node = (int32_t)tree->order[i], parent = tree->parents[node];
        if (top == TY_NO_PARENT || node == top)
            turns.fractions[node] = fraction;
        else if (parent != TY_NO_PARENT)
            turns.fractions[node] = turns.fractions[parent];
    }
    move(&tree->local[TY_POSITION], &toward->local[TY_POSITION], turns.fractions);
    move(&tree->local[TY_SCALE], &toward->local[TY_SCALE], turns.fractions);
    ty_hierarchy_turn(tree, &turns);
}
