#include "core/math/noise.h"

#include "core/math/rng.h"

/* A place along one axis of the lattice. */
typedef struct {
    uint64_t keys[2]; /* of the lattice planes below and above */
    double offset, weight;
} place;

static inline place locate(double x, double shift, uint64_t stride) {
    x = (fabs(x) < 0x1p32 ? x : fmod(x, 0x1p32)) + shift;
    int64_t cell = (int64_t)x;
    cell -= x < (double)cell;
    double t = x - (double)cell;
    return (place){
        {(uint32_t)cell * stride, (uint32_t)(cell + 1) * stride}, t, t * t * t * (10 + t * (6 * t - 15))};
}

/* The slope that the corner's key picks, measured at an offset from the corner. */
static inline double ramp(uint64_t key, ty_vec3 offset) {
    static const ty_vec3 slopes[] = {{1, 1, 0}, {1, -1, 0}, {-1, 1, 0}, {-1, -1, 0},
                                     {1, 0, 1}, {1, 0, -1}, {-1, 0, 1}, {-1, 0, -1},
                                     {0, 1, 1}, {0, 1, -1}, {0, -1, 1}, {0, -1, -1}};
    return ty_vec3_dot(slopes[(ty_mix_bits(key) >> 32) * 12 >> 32], offset);
}

static inline double blend(const double ends[2], double t) { return ends[0] + (ends[1] - ends[0]) * t; }

double ty_noise(ty_vec3 at) {
    if (!ty_vec3_is_finite(at)) return NAN;
    /* Gradient noise is 0 on its lattice. The shifts move that off whole numbers, where games sample it. */
    place x = locate(at.x, 0.296875, 0x9e3779b97f4a7c15U), y = locate(at.y, 0.421875, 0xc2b2ae3d27d4eb4fU);
    place z = locate(at.z, 0.640625, 0xd6e8feb86659fd93U);
    double planes[2], lines[2], corners[2];
    for (int k = 0; k < 2; k++) {
        for (int j = 0; j < 2; j++) {
            for (int i = 0; i < 2; i++)
                corners[i] = ramp(x.keys[i] + y.keys[j] + z.keys[k],
                                  (ty_vec3){x.offset - i, y.offset - j, z.offset - k});
            lines[j] = blend(corners, x.weight);
        }
        planes[k] = blend(lines, y.weight);
    }
    return ty_clamp(blend(planes, z.weight), -1, 1);
}
