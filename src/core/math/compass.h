/* Facing and pitch. Facing (yaw) is degrees clockwise from north (+y); pitch is degrees up from level. */
#pragma once

#include <stddef.h>

#include "core/math/euler.h"

static inline ty_vec3 ty_compass_forward(double yaw, double pitch) {
    ty_sincos y = ty_sincos_of(yaw), p = ty_sincos_of(pitch);
    return (ty_vec3){y.sin * p.cos, y.cos * p.cos, p.sin};
}

static inline ty_vec3 ty_compass_right(double yaw) {
    ty_sincos y = ty_sincos_of(yaw);
    return (ty_vec3){y.cos, 0 - y.sin, 0};
}

static inline ty_vec3 ty_compass_up(double yaw, double pitch) {
    ty_sincos y = ty_sincos_of(yaw), p = ty_sincos_of(pitch);
    return (ty_vec3){0 - y.sin * p.sin, 0 - y.cos * p.sin, p.cos};
}

/* In [0, 360); 0 for a vertical or zero direction. */
static inline double ty_compass_heading(ty_vec3 direction) {
    return ty_angle_wrap360(ty_atan2(direction.x, direction.y));
}

/* In [-90, 90]. */
static inline double ty_compass_pitch(ty_vec3 direction) {
    return ty_atan2(direction.z, ty_vec2_length(ty_vec3_to_vec2(direction)));
}

static inline double ty_compass_bearing(ty_vec3 from, ty_vec3 to) {
    return ty_compass_heading(ty_vec3_sub(to, from));
}

static inline double ty_compass_elevation(ty_vec3 from, ty_vec3 to) {
    return ty_compass_pitch(ty_vec3_sub(to, from));
}

/* Positive roll lowers the right side. */
static inline ty_quat ty_compass_orientation(double yaw, double pitch, double roll) {
    return ty_quat_euler((ty_vec3){pitch, roll, -yaw}, TY_YXZ);
}

/* Yaw, pitch and roll as x, y and z. Straight up or down, the roll is 0. */
static inline ty_vec3 ty_compass_angles(ty_quat q) {
    ty_vec3 euler = ty_quat_to_euler(q, TY_YXZ);
    return (ty_vec3){ty_angle_wrap360(-euler.z), euler.x, euler.y};
}

/* The arguments of these three must be finite. */

/* The nearest of eight points, such as "north east". */
const char *ty_compass_name(double yaw);

/* 1 to 12, for degrees clockwise from straight ahead. */
int ty_compass_clock(double degrees);

typedef struct {
    char text[96];
} ty_description;

/* Where the target is, in words to speak: "2 o'clock, 9 meters, 4 meters above". */
ty_description ty_compass_describe(ty_vec3 from, double yaw, ty_vec3 target);
