/* Easings, with the shapes and constants of easings.net. Each clamps t to [0, 1] and is exactly 0 and 1
 * at the ends. */
#pragma once

#include "core/math/angle.h"

/* A family is made from one curve, its easing in. */
static inline double ty_curve_quad(double t) { return t * t; }
static inline double ty_curve_cubic(double t) { return t * t * t; }
static inline double ty_curve_quart(double t) { return (t * t) * (t * t); }
static inline double ty_curve_quint(double t) { return ty_curve_quart(t) * t; }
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

/* The value at t, with the ends made exact. */
static inline double ty_ease_pin(double t, double value) { return t <= 0 ? 0 : t >= 1 ? 1 : value; }

/* Defines ty_ease_NAME_in, _out and _in_out from expressions of u: the curve, and the curve as it is
 * used for each half of an easing in and out. The rest is the parameter list. */
#define TY_EASING(name, curve, half_curve, ...)                                                              \
    static inline double ty_ease_##name##_in(__VA_ARGS__) {                                                  \
        double u = t;                                                                                        \
        return ty_ease_pin(t, curve);                                                                        \
    }                                                                                                        \
    static inline double ty_ease_##name##_out(__VA_ARGS__) {                                                 \
        double u = 1 - t;                                                                                    \
        return ty_ease_pin(t, 1 - (curve));                                                                  \
    }                                                                                                        \
    static inline double ty_ease_##name##_in_out(__VA_ARGS__) {                                              \
        double u = 2 * ty_min(t, 1 - t), half = (half_curve) / 2;                                            \
        return ty_ease_pin(t, t < 0.5 ? half : 1 - half);                                                    \
    }

#define TY_ELASTIC_PERIOD 0.3
#define TY_ELASTIC_IN_OUT_PERIOD 0.45

static inline double ty_ease_linear(double t) { return ty_ease_pin(t, t); }
TY_EASING(quad, ty_curve_quad(u), ty_curve_quad(u), double t)
TY_EASING(cubic, ty_curve_cubic(u), ty_curve_cubic(u), double t)
TY_EASING(quart, ty_curve_quart(u), ty_curve_quart(u), double t)
TY_EASING(quint, ty_curve_quint(u), ty_curve_quint(u), double t)
TY_EASING(sine, ty_curve_sine(u), ty_curve_sine(u), double t)
TY_EASING(expo, ty_curve_expo(u), ty_curve_expo(u), double t)
TY_EASING(circ, ty_curve_circ(u), ty_curve_circ(u), double t)
TY_EASING(back, ty_curve_back(u, 1.70158), ty_curve_back(u, 1.70158 * 1.525), double t)
TY_EASING(elastic, ty_curve_elastic(u, period), ty_curve_elastic(u, period), double t, double period)
TY_EASING(bounce, ty_curve_bounce(u), ty_curve_bounce(u), double t)

/* As cubic-bezier() in CSS. x1 and x2 must be in [0, 1]. */
double ty_ease_bezier(double t, double x1, double y1, double x2, double y2);
