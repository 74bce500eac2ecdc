/* Cameras store a photo as the sensor saw it, and note in its Exif data which way is up. */
#pragma once

#include "core/draw/image.h"

/* Swaps a picture decoded from these bytes of a JPEG for an upright one, if they say that it is not. */
ty_status ty_turn_upright(const uint8_t *jpeg, size_t size, ty_image **image);
