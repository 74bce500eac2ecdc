/* Gradient noise, after Perlin (2002). */
#pragma once

#include "core/math/vec3.h"

/* Smooth, in [-1, 1], with features about 1 apart. It repeats only after 2^32; NaN if `at` is not finite. */
double ty_noise(ty_vec3 at);
