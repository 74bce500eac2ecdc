#include "host/display/orientation.h"

#include <string.h>

enum { EXIF_SEGMENT = 0xE1, IMAGE_DATA = 0xDA, ORIENTATION_TAG = 0x112, UPRIGHT = 1 };

/* In the byte order that the data's first letter gives. Zero past the end. */
static size_t read_number(const uint8_t *tiff, size_t size, size_t at, size_t length) {
    size_t number = 0;
    for (size_t i = 0; i < length && at + length <= size; i++)
        number = number << 8 | tiff[tiff[0] == 'M' ? at + i : at + length - 1 - i];
    return number;
}

static size_t orientation_in(const uint8_t *tiff, size_t size) {
    size_t tags = read_number(tiff, size, 4, 4), count = read_number(tiff, size, tags, 2);
    for (size_t at = tags + 2; count-- > 0; at += 12)
        if (read_number(tiff, size, at, 2) == ORIENTATION_TAG) return read_number(tiff, size, at + 8, 2);
    return UPRIGHT;
}

static size_t orientation_of(const uint8_t *jpeg, size_t size) {
    for (size_t at = 2, length; at + 4 <= size && jpeg[at] == 0xFF && jpeg[at + 1] != IMAGE_DATA;
         at += 2 + length) {
        length = (size_t)jpeg[at + 2] << 8 | jpeg[at + 3];
        bool whole = length >= 8 && at + 2 + length <= size;
        if (whole && jpeg[at + 1] == EXIF_SEGMENT && memcmp(jpeg + at + 4, "Exif\0", 6) == 0)
            return orientation_in(jpeg + at + 10, length - 8);
    }
    return UPRIGHT;
}

ty_status ty_turn_upright(const uint8_t *jpeg, size_t size, ty_image **image) {
    size_t code = orientation_of(jpeg, size);
    if (code <= UPRIGHT || code > 8) return TY_OK;
    bool transposed = code >= 5, from_right = code == 2 || code == 3 || code >= 7;
    bool from_bottom = code == 3 || code == 4 || code == 6 || code == 7;
    ty_image *stored = *image;
    int width = stored->width, height = stored->height;
    ty_status status =
        ty_image_create(TY_IMAGE_COLOR, transposed ? height : width, transposed ? width : height, image);
    if (status != TY_OK) return status;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            ty_color color =
                ty_image_pixel(stored, from_right ? width - 1 - x : x, from_bottom ? height - 1 - y : y);
            ty_image_set_pixel(image, transposed ? y : x, transposed ? x : y, color);
        }
    }
    ty_release(stored);
    return TY_OK;
}
