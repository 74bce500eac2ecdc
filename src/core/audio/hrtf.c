#include "core/audio/hrtf.h"

#include <stdlib.h>
#include <string.h>

#include "core/audio/format.h"
#include "core/audio/spectrum.h"
#include "core/math/compass.h"

enum { TAPS = TY_HRTF_TAPS, FILTERS = TY_HRTF_FILTERS, ROWS = TY_HRTF_ROWS, COLUMNS = TY_HRTF_COLUMNS };

static const double ROW_DEGREES = 180.0 / (ROWS - 1), COLUMN_DEGREES = 360.0 / COLUMNS;
static const double BIN_HZ = (double)TY_MIX_RATE / TY_SPECTRUM_SIZE;
static const double DEEP_HZ = 300; /* a head hardly changes what is deeper, and measurements are poor there */
static const double BODY_SHADOW_HZ = 5000; /* for straight down, which nobody measures */

/* One direction, as the left ear hears it. */
typedef struct {
    ty_spectrum spectrum;
    float taps[TAPS];
    ty_hrtf_ear ear;
} response;

/* Measurements into short filters */

/* When the sound arrives, in taps. */
static double onset(const float *taps, size_t count) {
    float threshold = 0;
    for (size_t i = 0; i < count; i++) threshold = fmaxf(threshold, 0.15F * fabsf(taps[i]));
    size_t i = 0;
    while (fabsf(taps[i]) < threshold) i++;
    return i == 0 ? 0 : (double)i - (fabsf(taps[i]) - threshold) / (fabsf(taps[i]) - fabsf(taps[i - 1]));
}

static void analyse(const ty_hrtf_measurements *measured, size_t index, response *out) {
    const float *left = measured->responses + 2 * index * measured->taps, *right = left + measured->taps;
    double lag =
        (onset(left, measured->taps) - onset(right, measured->taps)) * TY_MIX_RATE / measured->sample_rate;
    out->spectrum = ty_spectrum_of(left, measured->taps, measured->sample_rate);
    out->ear.delay = (float)ty_clamp(lag, 0, TY_HRTF_MAX_DELAY);
}

/* The root mean square over the directions no higher than `highest`, a z. */
static ty_spectrum mean_spectrum(const ty_hrtf_measurements *measured, const response *all, double highest) {
    ty_spectrum mean = {0};
    float count = 0;
    for (size_t i = 0; i < measured->count; i++) {
        if (measured->directions[i].z > highest) continue;
        count++;
        for (int bin = 0; bin < TY_SPECTRUM_BINS; bin++)
            mean.bins[bin] += all[i].spectrum.bins[bin] * all[i].spectrum.bins[bin];
    }
    for (int bin = 0; bin < TY_SPECTRUM_BINS; bin++) mean.bins[bin] = sqrtf(mean.bins[bin] / count);
    return mean;
}

static ty_spectrum spectrum_below(const ty_hrtf_measurements *measured, const response *all, double lowest) {
    ty_spectrum spectrum = mean_spectrum(measured, all, lowest + 0.01);
    for (int bin = 0; bin < TY_SPECTRUM_BINS; bin++)
        spectrum.bins[bin] /= (float)hypot(1, bin * BIN_HZ / BODY_SHADOW_HZ);
    return spectrum;
}

/* Over all directions, the two ears together then get the power of the source, as they do in stereo. */
static void shorten(response *r, const ty_spectrum *shared) {
    for (int bin = 0; bin < TY_SPECTRUM_BINS; bin++) {
        double own = r->spectrum.bins[bin] / fmax(shared->bins[bin], 1e-9),
               trust = fmin(1, bin * BIN_HZ / DEEP_HZ);
        r->spectrum.bins[bin] = (float)(sqrt(0.5) * (1 + (own - 1) * trust * trust));
    }
    ty_spectrum_to_taps(&r->spectrum, r->taps, TAPS);
    enum { FADE = TAPS / 4 };
    for (int i = 1; i < FADE; i++) r->taps[TAPS - i] *= (float)i / FADE;
}

/* Principal filters */

static float dot(const float *a, const float *b) {
    float sum = 0;
    for (int i = 0; i < TAPS; i++) sum += a[i] * b[i];
    return sum;
}

static void add_scaled(float *to, const float *from, float scale, int count) {
    for (int i = 0; i < count; i++) to[i] += from[i] * scale;
}

/* Each response counts the same, so that the quiet ones of the far ear are matched as well as the rest. */
static void correlate(const response *all, size_t count, float matrix[TAPS][TAPS]) {
    for (size_t r = 0; r < count; r++) {
        float scale = 1 / (dot(all[r].taps, all[r].taps) * (float)count);
        for (int i = 0; i < TAPS; i++) add_scaled(matrix[i], all[r].taps, all[r].taps[i] * scale, TAPS);
    }
    for (int i = 0; i < TAPS; i++) matrix[i][i] += 1e-4F; /* full rank, however alike the responses are */
}

/* Orthogonal iteration: repeated multiplying leaves the matrix's strongest directions. */
static void find_principal(float matrix[TAPS][TAPS], float filters[FILTERS][TAPS]) {
    for (int k = 0; k < FILTERS; k++) filters[k][k] = 1;
    for (int round = 0; round < 30; round++) {
        for (int k = 0; k < FILTERS; k++) {
            float next[TAPS];
            for (int i = 0; i < TAPS; i++) next[i] = dot(matrix[i], filters[k]);
            for (int j = 0; j < k; j++) add_scaled(next, filters[j], -dot(next, filters[j]), TAPS);
            float length = sqrtf(dot(next, next));
            for (int i = 0; i < TAPS; i++) filters[k][i] = next[i] / length;
        }
    }
}

static void decompose(response *all, size_t count, ty_hrtf *hrtf) {
    float matrix[TAPS][TAPS] = {0}, filters[FILTERS][TAPS] = {0};
    correlate(all, count, matrix);
    find_principal(matrix, filters);
    for (int k = 0; k < FILTERS; k++) {
        for (size_t r = 0; r < count; r++) all[r].ear.weights[k] = dot(all[r].taps, filters[k]);
        for (int i = 0; i < TAPS; i++) hrtf->filters[k][i] = filters[k][TAPS - 1 - i];
    }
}

/* The table of directions */

static void blend_in(ty_hrtf_ear *to, const ty_hrtf_ear *from, float share) {
    add_scaled(to->weights, from->weights, share, FILTERS);
    to->delay += from->delay * share;
}

/* The measurements weighted by nearness, so steeply that only the closest few count. */
static void blend_nearest(ty_hrtf_ear *to, float share, const ty_hrtf_measurements *measured,
                          const response *all, ty_vec3 direction) {
    ty_hrtf_ear sum = {0};
    double total = 0;
    for (size_t i = 0; i < measured->count; i++) {
        double gap = 1.0001 - ty_vec3_dot(direction, measured->directions[i]), weight = 1 / (gap * gap * gap);
        if (weight < total * 1e-4) continue;
        blend_in(&sum, &all[i].ear, (float)weight);
        total += weight;
    }
    blend_in(to, &sum, (float)(share / total));
}

/* Under the lowest measurement, the rows blend toward the last of `all`, which is straight down. */
static void tabulate(const ty_hrtf_measurements *measured, const response *all, double lowest,
                     ty_hrtf *hrtf) {
    double lowest_pitch = ty_asin(lowest);
    for (int row = 0; row < ROWS; row++) {
        double pitch = row * ROW_DEGREES - 90;
        float down = pitch < lowest_pitch ? (float)((lowest_pitch - pitch) / (lowest_pitch + 90)) : 0;
        for (int column = 0; column < COLUMNS; column++) {
            ty_vec3 direction = ty_compass_forward(column * COLUMN_DEGREES, fmax(pitch, lowest_pitch));
            blend_nearest(&hrtf->left[row][column], 1 - down, measured, all, direction);
            blend_in(&hrtf->left[row][column], &all[measured->count].ear, down);
        }
    }
}

static void design(const ty_hrtf_measurements *measured, response *all, ty_hrtf *hrtf) {
    double lowest = 1;
    for (size_t i = 0; i < measured->count; i++) {
        analyse(measured, i, &all[i]);
        lowest = fmin(lowest, measured->directions[i].z);
    }
    ty_spectrum shared = mean_spectrum(measured, all, INFINITY);
    all[measured->count].spectrum = spectrum_below(measured, all, lowest);
    for (size_t i = 0; i <= measured->count; i++) shorten(&all[i], &shared);
    decompose(all, measured->count + 1, hrtf);
    tabulate(measured, all, lowest, hrtf);
}

ty_status ty_hrtf_create(const ty_hrtf_measurements *measured, ty_hrtf **out) {
    if (measured->count == 0 || measured->taps == 0 || !(measured->sample_rate > 0)) return TY_INVALID;
    response *all = calloc(measured->count + 1, sizeof *all);
    ty_hrtf *hrtf = all ? calloc(1, sizeof *hrtf) : NULL;
    if (hrtf) {
        design(measured, all, hrtf);
        *out = hrtf;
    }
    free(all);
    return hrtf ? TY_OK : TY_NO_MEMORY;
}

/* Both coordinates count cells, and are not negative. */
static ty_hrtf_ear interpolate(const ty_hrtf *hrtf, float row, float column, float gain) {
    int low = row < ROWS - 1 ? (int)row : ROWS - 2, first = (int)column;
    float up = row - (float)low, on = column - (float)first;
    ty_hrtf_ear ear = {0};
    blend_in(&ear, &hrtf->left[low][first % COLUMNS], (1 - up) * (1 - on));
    blend_in(&ear, &hrtf->left[low][(first + 1) % COLUMNS], (1 - up) * on);
    blend_in(&ear, &hrtf->left[low + 1][first % COLUMNS], up * (1 - on));
    blend_in(&ear, &hrtf->left[low + 1][(first + 1) % COLUMNS], up * on);
    for (int k = 0; k < FILTERS; k++) ear.weights[k] *= gain;
    return ear;
}

void ty_hrtf_look_up(const ty_hrtf *hrtf, ty_vec3 direction, double gain, ty_hrtf_ear ears[2]) {
    float x = (float)direction.x, y = (float)direction.y, z = (float)direction.z;
    float column = atan2f(x, y) * (float)(COLUMNS / (2 * TY_PI));
    float row = (atan2f(z, sqrtf(x * x + y * y)) * (float)(1 / TY_PI) + 0.5F) * (ROWS - 1);
    ears[0] = interpolate(hrtf, row, COLUMNS + column, (float)gain);
    ears[1] = interpolate(hrtf, row, COLUMNS - column, (float)gain);
}
