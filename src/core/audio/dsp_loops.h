/* The loops of dsp.h, written once for any vector width. The file that includes this one defines
 * LANES (4 or 8) and TARGET (the functions' attributes), and gets the table LOOPS. */
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "core/audio/dsp.h"
#include "core/cpu.h"

#define INLINE TY_INLINE TARGET
#define UNROLL _Pragma("GCC unroll 8")

typedef float floats __attribute__((vector_size(LANES * 4)));
typedef int32_t ints __attribute__((vector_size(LANES * 4)));

/* Places are fixed-point numbers. They restart exactly in each block, so rounding never adds up. */
enum { FRACTION_BITS = 17, ONE = 1 << FRACTION_BITS, GROUP = 8 };

INLINE floats load(const float *from) {
    floats value;
    memcpy(&value, from, sizeof value);
    return value;
}

INLINE void add_to(float *to, floats value) {
    value += load(to);
    memcpy(to, &value, sizeof value);
}

#if LANES == 8
/* Picks from two vectors of four; a wide vector does the same in each half. */
#define SHUFFLE(a, b, i, j, k, l)                                                                            \
    __builtin_shufflevector(a, b, i % 4 + i / 4 * 8, j % 4 + j / 4 * 8, k % 4 + k / 4 * 8,                   \
                            l % 4 + l / 4 * 8, i % 4 + i / 4 * 8 + 4, j % 4 + j / 4 * 8 + 4,                 \
                            k % 4 + k / 4 * 8 + 4, l % 4 + l / 4 * 8 + 4)
#else
#define SHUFFLE __builtin_shufflevector
#endif

/* The four samples around a place, and in a wide vector also those around the fourth place on. */
INLINE floats load_neighbours(const float *samples, const uint32_t *index) {
#if LANES == 8
    return _mm256_loadu2_m128(samples + index[4] - 1, samples + index[0] - 1);
#else
    return load(samples + index[0] - 1);
#endif
}

/* Reads a span, a vector of frames at a time. The work for a vector is one long chain, so it is done
 * in three stages that run a vector apart: that keeps the processor busy. */
enum { LEAD = 2 * GROUP };

typedef struct {
    _Alignas(32) uint32_t index[TY_MIX_BLOCK + LEAD];
    float fraction[TY_MIX_BLOCK + LEAD];
} places;

typedef struct {
    const float *samples;
    const places *at;
    floats before, from, to, after; /* the samples around the places of the vector after next */
    floats line, sag, bend;         /* of the next vector */
} reader;

INLINE void find_places(places *found, const ty_span *span) {
    int32_t stride = (int32_t)(span->step * (GROUP * ONE) + 0.5);
    for (int first = 0; first < GROUP; first += LANES) {
        ints place;
        UNROLL for (int i = 0; i < LANES; i++) place[i] =
            (int32_t)((span->start + (first + i) * span->step) * ONE);
        _Pragma("GCC unroll 5") for (int i = first; i < TY_MIX_BLOCK; i += GROUP, place += stride) {
            ints index = place >> FRACTION_BITS;
            floats fraction = __builtin_convertvector(place & (ONE - 1), floats) * (1.0F / ONE);
            memcpy(found->index + i, &index, sizeof index);
            memcpy(found->fraction + i, &fraction, sizeof fraction);
        }
    }
    /* The early stages run past the end of the block. */
    memset(found->index + TY_MIX_BLOCK, 0, LEAD * sizeof(uint32_t));
    memset(found->fraction + TY_MIX_BLOCK, 0, LEAD * sizeof(float));
}

INLINE void gather(reader *r, int i) {
    const uint32_t *index = r->at->index + i;
    floats a = load_neighbours(r->samples, index), b = load_neighbours(r->samples, index + 1);
    floats c = load_neighbours(r->samples, index + 2), d = load_neighbours(r->samples, index + 3);
    floats ab_early = SHUFFLE(a, b, 0, 1, 4, 5), ab_late = SHUFFLE(a, b, 2, 3, 6, 7);
    floats cd_early = SHUFFLE(c, d, 0, 1, 4, 5), cd_late = SHUFFLE(c, d, 2, 3, 6, 7);
    r->before = SHUFFLE(ab_early, cd_early, 0, 2, 4, 6);
    r->from = SHUFFLE(ab_early, cd_early, 1, 3, 5, 7);
    r->to = SHUFFLE(ab_late, cd_late, 0, 2, 4, 6);
    r->after = SHUFFLE(ab_late, cd_late, 1, 3, 5, 7);
}

/* Catmull-Rom interpolation is the straight line, bent by a blend of the curvatures at its two ends. */
INLINE void shape(reader *r, int i) {
    floats t = load(r->at->fraction + i), rise = r->to - r->from;
    floats bend_from = rise - (r->from - r->before), bend_change = (r->after - r->before) - 3 * rise;
    r->line = r->from + t * rise;
    r->sag = t * (t * 0.5F - 0.5F);
    r->bend = bend_from + t * bend_change;
}

INLINE reader begin_reading(const ty_span *span, places *at) {
    reader r = {.samples = span->samples, .at = at};
    find_places(at, span);
    gather(&r, 0);
    shape(&r, 0);
    gather(&r, LANES);
    return r;
}

/* Frames i and up; i goes from 0 in steps of LANES. */
INLINE floats read_next(reader *r, int i) {
    floats value = r->line + r->sag * r->bend;
    shape(r, i + LANES);
    gather(r, i + 2 * LANES);
    return value;
}

INLINE bool falls_on_samples(const ty_span *span) {
    return span->step == 1 && span->start == (int)span->start;
}

static TARGET void resample(float *out, const ty_span *span) {
    if (falls_on_samples(span)) {
        memcpy(out, span->samples + (int)span->start, sizeof(ty_block));
        return;
    }
    places at;
    reader r = begin_reading(span, &at);
    for (int i = 0; i < TY_MIX_BLOCK; i += LANES) {
        floats value = read_next(&r, i);
        memcpy(out + i, &value, sizeof value);
    }
}

INLINE bool is_steady(const ty_ramps *ramps) {
    bool steady = true;
    UNROLL for (int k = 0; k < TY_DSP_WIDTH; k++) steady &= ramps->from[k] == ramps->to[k];
    return steady;
}

/* The numbers of the first frames, from 1, so that a ramp arrives with the block's last frame. */
INLINE floats first_frames(void) {
    static const float FRAMES[] = {1, 2, 3, 4, 5, 6, 7, 8};
    return load(FRAMES);
}

INLINE void spread_to(ty_block *buses, int count, bool steady, bool exact, const ty_span *span,
                      ty_ramps ramps) {
    float slope[TY_DSP_WIDTH];
    UNROLL for (int k = 0; k < count; k++) slope[k] = (ramps.to[k] - ramps.from[k]) * (1.0F / TY_MIX_BLOCK);
    const float *first = span->samples + (int)span->start;
    places at;
    reader r = exact ? (reader){0} : begin_reading(span, &at);
    floats frame = first_frames();
    for (int i = 0; i < TY_MIX_BLOCK; i += LANES, frame += LANES) {
        floats value = exact ? load(first + i) : read_next(&r, i);
        UNROLL for (int k = 0; k < count; k++)
            add_to(buses[k] + i, steady ? value * ramps.to[k] : value * (ramps.from[k] + frame * slope[k]));
    }
}

/* The constants give each case a loop of its own. */
INLINE void spread_among(ty_block *buses, int count, const ty_span *span, const ty_ramps *ramps) {
    if (falls_on_samples(span))
        spread_to(buses, count, false, true, span, *ramps);
    else if (is_steady(ramps))
        spread_to(buses, count, true, false, span, *ramps);
    else
        spread_to(buses, count, false, false, span, *ramps);
}

static TARGET void spread(ty_block *buses, int count, const ty_span *span, const ty_ramps *ramps) {
    if (count == 2)
        spread_among(buses, 2, span, ramps);
    else
        spread_among(buses, 4, span, ramps);
}

INLINE floats weigh(ty_block *in, int i, const float *gains) {
    return (load(in[0] + i) * gains[0] + load(in[1] + i) * gains[1]) +
           (load(in[2] + i) * gains[2] + load(in[3] + i) * gains[3]);
}

static TARGET void collect(float *bus, ty_block *in, const ty_ramps *ramps) {
    float gain[TY_DSP_WIDTH], slope[TY_DSP_WIDTH];
    memcpy(gain, ramps->from, sizeof gain);
    if (is_steady(ramps)) {
        for (int i = 0; i < TY_MIX_BLOCK; i += LANES) add_to(bus + i, weigh(in, i, gain));
        return;
    }
    UNROLL for (int k = 0; k < TY_DSP_WIDTH; k++) slope[k] = (ramps->to[k] - gain[k]) * (1.0F / TY_MIX_BLOCK);
    floats frame = first_frames();
    for (int i = 0; i < TY_MIX_BLOCK; i += LANES, frame += LANES)
        add_to(bus + i, weigh(in, i, gain) + frame * weigh(in, i, slope));
}

static TARGET void filter(float *out, size_t count, const float *in, const float *taps, size_t tap_count) {
    enum { SUMS = TY_DSP_STRIDE / 8 }; /* independent sums keep the adders busy */
    for (size_t i = 0; i < count; i += (size_t)SUMS * LANES) {
        floats sums[SUMS] = {0};
        for (size_t k = 0; k < tap_count; k++) {
            UNROLL for (size_t s = 0; s < SUMS; s++) sums[s] += load(in + i + k + s * LANES) * taps[k];
        }
        UNROLL for (size_t s = 0; s < SUMS; s++) add_to(out + i + s * LANES, sums[s]);
    }
}

static const ty_dsp LOOPS = {resample, spread, collect, filter};
