/* Tycho's core for C programs: math, physics, transforms, arrays and the listener model. It has no globals
 * and needs only libm. Each header below documents its own part; those not listed are internal. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#include "core/audio/listener.h"
#include "core/kernel/array.h"
#include "core/math/compass.h"
#include "core/math/ease.h"
#include "core/math/geom.h"
#include "core/math/ivec.h"
#include "core/math/mat4.h"
#include "core/math/noise.h"
#include "core/math/rng.h"
#include "core/math/y_up.h"
#include "core/physics/physics.h"
#include "core/transform/clip.h"
#include "core/transform/hierarchy.h"
#include "core/transform/node.h"
#include "core/transform/skeleton.h"
#include "core/transform/skin.h"

#ifdef __cplusplus
}
#endif
