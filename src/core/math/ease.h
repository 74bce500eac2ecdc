/* Easings, with the shapes and constants of easings.net. Each clamps t to [0, 1] and is exactly 0 and 1
 * at the ends. */
#pragma once

#include "core/math/angle.h"

#define FN(name) ty_ease_##name
#include "core/math/ease_formulas.h"

static inline double ty_curve_sine(double t) { return 1 - ty_cos(90 * t); }
static inline double ty_curve_expo(double t) { return exp2(10 * t - 10); }
static inline double ty_curve_circ(double t) { return 1 - sqrt((1 - t) * (1 + t)); }
static inline double ty_curve_back(double t, double pull) { return t * t * (t + pull * (t - 1)); }

static inline double ty_curve_elastic(double t, double period) {
    return ty_curve_expo(t) * ty_cos((1 - t) / period * 360);
}

/* Four arcs of one parabola, each a quarter as high as the next. */
static inline double ty_curve_bounce(double t) {
    double u = (1 - t) * 2.75;
    double from_top = u - (u < 1 ? 0 : u < 2 ? 1.5 : u < 2.5 ? 2.25 : 2.625);
    return (u < 1 ? 1 : u < 2 ? 0.25 : u < 2.5 ? 0.0625 : 0.015625) - from_top * from_top;
}

#define TY_ELASTIC_PERIOD 0.3
#define TY_ELASTIC_IN_OUT_PERIOD 0.45

static inline double ty_ease_linear(double t) { return ty_ease_pin(t, t); }
TY_EASING(sine, ty_curve_sine(u), ty_curve_sine(u), double t)
TY_EASING(expo, ty_curve_expo(u), ty_curve_expo(u), double t)
TY_EASING(circ, ty_curve_circ(u), ty_curve_circ(u), double t)
TY_EASING(back, ty_curve_back(u, 1.70158), ty_curve_back(u, 1.70158 * 1.525), double t)
TY_EASING(elastic, ty_curve_elastic(u, period), ty_curve_elastic(u, period), double t, double period)
TY_EASING(bounce, ty_curve_bounce(u), ty_curve_bounce(u), double t)
#undef FN

/* As cubic-bezier() in CSS. x1 and x2 must be in [0, 1]. */
double ty_ease_bezier(double t, double x1, double y1, double x2, double y2);
