/* Numbers from left-handed engines with x right, y up and z forward, such as Urho3D and Unity. */
#pragma once

#include "core/math/euler.h"

/* Each swap is its own inverse, so it converts both to the world and from it. */
static inline ty_vec3 ty_y_up_swap(ty_vec3 v) { return (ty_vec3){v.x, v.z, v.y}; }

/* Swapping two axes mirrors space, which also reverses the sense of a turn. */
static inline ty_quat ty_y_up_swap_quat(ty_quat q) { return (ty_quat){q.w, 0 - q.x, 0 - q.z, 0 - q.y}; }

/* Degrees from +z toward +x, in (-180, 180]. */
static inline double ty_y_up_yaw(ty_vec3 direction) { return ty_atan2(direction.x, direction.z); }
