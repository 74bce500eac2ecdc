#include "core/transform/skin.h"

#include <float.h>

#include "core/transform/arena.h"
#include "core/transform/quad.h"

enum { LANES = TY_SKIN_GROUP };

typedef float four __attribute__((vector_size(16)));
typedef float eight __attribute__((vector_size(32)));

typedef struct ty_skin_matrix {
    eight first_rows;
    four last_row;
} matrix;

/* Eight vertices. The influences of each are packed toward the front. */
typedef struct ty_skin_block {
    eight positions[3], normals[3];
    float weights[TY_INFLUENCES][LANES];
    uint32_t matrices[TY_INFLUENCES][LANES]; /* bytes from the first matrix */
    int influences;                          /* the most that any of them has */
} block;

static size_t lay_out(ty_skin *skin, void *memory, size_t vertex_count, size_t joint_count) {
    ty_fixed_arena arena = {memory, 0};
    *skin = (ty_skin){.vertex_count = vertex_count, .joint_count = joint_count, .level = ty_cpu_best()};
    skin->joints = ty_fixed_arena_take(&arena, joint_count, sizeof *skin->joints);
    skin->matrices = ty_fixed_arena_take(&arena, joint_count, sizeof(matrix));
    skin->blocks = ty_fixed_arena_take(&arena, (vertex_count + LANES - 1) / LANES, sizeof(block));
    return arena.used;
}

size_t ty_skin_bytes(size_t vertex_count, size_t joint_count) {
    return lay_out(&(ty_skin){0}, NULL, vertex_count, joint_count);
}

void ty_skin_init(ty_skin *skin, void *memory, size_t vertex_count, size_t joint_count) {
    memset(memory, 0, lay_out(skin, memory, vertex_count, joint_count));
}

static const char *influences_fault(const ty_skin *skin, const ty_influences *influences, double *total) {
    for (int i = 0; i < TY_INFLUENCES; i++) {
        double weight = influences->weights[i];
        *total += weight;
        if (!(weight >= 0 && *total < INFINITY)) return "has a weight that is negative or not finite";
        if (weight > 0 && influences->joints[i] >= skin->joint_count)
            return "follows a bone that is out of range";
    }
    return *total > 0 ? NULL : "has no weight on any bone";
}

const char *ty_skin_set_vertex(ty_skin *skin, size_t vertex, ty_vec3 position, ty_vec3 normal,
                               const ty_influences *influences) {
    double total = 0;
    const char *fault = influences_fault(skin, influences, &total);
    if (fault) return fault;
    if (!(ty_vec3_length(position) < FLT_MAX) || !ty_vec3_is_finite(normal)) return "is not finite";
    block *b = &skin->blocks[vertex / LANES];
    int lane = (int)(vertex % LANES), used = 0;
    normal = ty_vec3_normalize(normal);
    for (int axis = 0; axis < 3; axis++) {
        b->positions[axis][lane] = (float)ty_vec3_at(position, axis);
        b->normals[axis][lane] = (float)ty_vec3_at(normal, axis);
    }
    for (int i = 0; i < TY_INFLUENCES; i++) {
        if (influences->weights[i] == 0) continue;
        b->weights[used][lane] = (float)(influences->weights[i] / total);
        b->matrices[used++][lane] = influences->joints[i] * (uint32_t)sizeof(matrix);
    }
    if (used > b->influences) b->influences = used;
    for (; used < TY_INFLUENCES; used++) {
        b->weights[used][lane] = 0;
        b->matrices[used][lane] = b->matrices[0][lane];
    }
    return NULL;
}

TY_INLINE void pose_joints(ty_skin skin, const ty_mat3x4 *world) {
    for (size_t i = 0; i < skin.joint_count; i++) {
        ty_mat3x4 product;
        ty_quad_compose(&product, &world[skin.joints[i].bone], &skin.joints[i].offset);
        four rows[3];
        for (int row = 0; row < 3; row++)
            rows[row] = __builtin_convertvector(TY_QUAD_AT(product.m[row]), four);
        memcpy(&skin.matrices[i], rows, sizeof rows);
    }
}

static void pose_base(const ty_skin *skin, const ty_mat3x4 *world) { pose_joints(*skin, world); }
TY_TARGET_AVX2 static void pose_avx2(const ty_skin *skin, const ty_mat3x4 *world) {
    pose_joints(*skin, world);
}

void ty_skin_pose(ty_skin *skin, ty_hierarchy *pose) {
    (skin->level >= TY_CPU_AVX2 ? pose_avx2 : pose_base)(skin, ty_hierarchy_world(pose));
}

/* The weighted sum of one vertex's matrices. */
TY_INLINE void blend_vertex(const block *b, const char *matrices, int influences, int lane, matrix *sum) {
#pragma GCC unroll 4
    for (int i = 0; i < influences; i++) {
        const matrix *m = (const matrix *)(matrices + b->matrices[i][lane]);
        float w = b->weights[i][lane];
        eight weight = {w, w, w, w, w, w, w, w};
        eight first_rows = m->first_rows * weight;
        four last_row = m->last_row * __builtin_shufflevector(weight, weight, 0, 1, 2, 3);
        if (i > 0) first_rows += sum->first_rows, last_row += sum->last_row;
        sum->first_rows = first_rows, sum->last_row = last_row;
    }
}

/* Transposes the four low halves, and the four high halves. */
TY_INLINE void transpose_halves(eight q[4]) {
    eight low_ab = __builtin_shufflevector(q[0], q[1], 0, 8, 1, 9, 4, 12, 5, 13);
    eight high_ab = __builtin_shufflevector(q[0], q[1], 2, 10, 3, 11, 6, 14, 7, 15);
    eight low_cd = __builtin_shufflevector(q[2], q[3], 0, 8, 1, 9, 4, 12, 5, 13);
    eight high_cd = __builtin_shufflevector(q[2], q[3], 2, 10, 3, 11, 6, 14, 7, 15);
    q[0] = __builtin_shufflevector(low_ab, low_cd, 0, 1, 8, 9, 4, 5, 12, 13);
    q[1] = __builtin_shufflevector(low_ab, low_cd, 2, 3, 10, 11, 6, 7, 14, 15);
    q[2] = __builtin_shufflevector(high_ab, high_cd, 0, 1, 8, 9, 4, 5, 12, 13);
    q[3] = __builtin_shufflevector(high_ab, high_cd, 2, 3, 10, 11, 6, 7, 14, 15);
}

/* Those sums as rows[row][column], with the eight vertices side by side. */
TY_INLINE void blend(const block *b, const char *matrices, int influences, eight rows[3][4]) {
#pragma GCC unroll 4
    for (int lane = 0; lane < 4; lane++) {
        matrix low, high;
        blend_vertex(b, matrices, influences, lane, &low);
        blend_vertex(b, matrices, influences, lane + 4, &high);
        rows[0][lane] = __builtin_shufflevector(low.first_rows, high.first_rows, 0, 1, 2, 3, 8, 9, 10, 11);
        rows[1][lane] = __builtin_shufflevector(low.first_rows, high.first_rows, 4, 5, 6, 7, 12, 13, 14, 15);
        rows[2][lane] = __builtin_shufflevector(low.last_row, high.last_row, 0, 1, 2, 3, 4, 5, 6, 7);
    }
    for (int row = 0; row < 3; row++) transpose_halves(rows[row]);
}

TY_INLINE void turn(eight rows[3][4], const eight in[3], eight out[3]) {
    for (int row = 0; row < 3; row++)
        out[row] = rows[row][0] * in[0] + rows[row][1] * in[1] + rows[row][2] * in[2];
}

TY_INLINE void normalize(eight v[3]) {
    eight squared = v[0] * v[0] + v[1] * v[1] + v[2] * v[2] + FLT_MIN, unit; /* so that zero stays zero */
    float roots[LANES];
    for (int i = 0; i < LANES; i++) roots[i] = sqrtf(squared[i]);
    memcpy(&unit, roots, sizeof unit);
    unit = 1 / unit;
    for (int axis = 0; axis < 3; axis++) v[axis] *= unit;
}

/* The last block also writes over the padding of the lanes. */
TY_INLINE void store(const ty_array *array, size_t first, const eight v[3]) {
    typedef double wide __attribute__((vector_size(64)));
    for (int axis = 0; axis < 3; axis++) {
        wide all = __builtin_convertvector(v[axis], wide);
        TY_QUAD_AT(ty_array_lane(array, axis) + first) = __builtin_shufflevector(all, all, 0, 1, 2, 3);
        TY_QUAD_AT(ty_array_lane(array, axis) + first + 4) = __builtin_shufflevector(all, all, 4, 5, 6, 7);
    }
}

TY_INLINE void deform_block(const block *b, const char *matrices, eight positions[3], eight normals[3]) {
    eight rows[3][4];
    switch (b->influences) { /* a constant, for each to be unrolled */
    case 1: blend(b, matrices, 1, rows); break;
    case 2: blend(b, matrices, 2, rows); break;
    case 3: blend(b, matrices, 3, rows); break;
    default: blend(b, matrices, 4, rows);
    }
    turn(rows, b->positions, positions);
    for (int axis = 0; axis < 3; axis++) positions[axis] += rows[axis][3];
    turn(rows, b->normals, normals);
}

/* Normals are finished in a loop of their own, where the wait for each root and quotient overlaps the next.
 */
TY_INLINE void deform(const ty_skin *skin, size_t first, ty_array positions, const ty_array *wanted_normals) {
    enum { BATCH = 8 * LANES };
    const ty_array normals = wanted_normals ? *wanted_normals : (ty_array){0};
    const char *matrices = (const char *)skin->matrices;
    const block *b = &skin->blocks[first / LANES];
    for (size_t start = 0; start < positions.count; start += BATCH) {
        size_t blocks =
            ((positions.count - start < BATCH ? positions.count - start : BATCH) + LANES - 1) / LANES;
        size_t ahead = first + start + 2 * (size_t)BATCH <= skin->vertex_count ? BATCH / LANES : 0;
        eight moved[3], turned[BATCH / LANES][3];
        for (size_t i = 0; i < blocks; i++, b++) {
            ty_prefetch(b + ahead, sizeof *b);
            deform_block(b, matrices, moved, turned[i]);
            store(&positions, start + i * LANES, moved);
        }
        for (size_t i = 0; wanted_normals && i < blocks; i++) {
            normalize(turned[i]);
            store(&normals, start + i * LANES, turned[i]);
        }
    }
}

static void deform_base(const ty_skin *skin, size_t first, const ty_array *positions,
                        const ty_array *normals) {
    deform(skin, first, *positions, normals);
}

TY_TARGET_AVX2 static void deform_avx2(const ty_skin *skin, size_t first, const ty_array *positions,
                                       const ty_array *normals) {
    deform(skin, first, *positions, normals);
}

void ty_skin_deform(const ty_skin *skin, size_t first, const ty_array *positions, const ty_array *normals) {
    (skin->level >= TY_CPU_AVX2 ? deform_avx2 : deform_base)(skin, first, positions, normals);
}
