#include "host/display/pictures.h"

#include <errno.h>
#include <limits.h>
#include <stb_image.h>
#include <stb_image_write.h>
#include <stdio.h>
#include <string.h>

#include "host/display/orientation.h"

static bool starts_with(const void *bytes, size_t size, const char *start) {
    return size >= strlen(start) && memcmp(bytes, start, strlen(start)) == 0;
}

static bool is_png(const void *bytes, size_t size) { return starts_with(bytes, size, "\x89PNG\r\n\x1a\n"); }

static const char *damage(void) {
    static char reason[128];
    const char *detail = stbi_failure_reason();
    snprintf(reason, sizeof reason, "the picture is damaged or cut off (%s)",
             detail && *detail ? detail : "no data");
    return reason;
}

static int big_endian(const uint8_t *bytes) {
    return bytes[0] > 127 ? INT_MAX : bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

const char *ty_picture_measure(const void *bytes, size_t size, int *width, int *height) {
    static char reason[128];
    if (size == 0) return "the file is empty";
    /* stb_image reads other formats too, some of which have no signature to tell them from noise. */
    if (!is_png(bytes, size) && !starts_with(bytes, size, "\xff\xd8"))
        return "it is neither a PNG nor a JPEG";
    if (size > INT_MAX) return "the file is too large";
    if (is_png(bytes, size) && size >= 24) { /* stb_image will not tell the size of a vast one */
        *width = big_endian((const uint8_t *)bytes + 16);
        *height = big_endian((const uint8_t *)bytes + 20);
    } else if (!stbi_info_from_memory(bytes, (int)size, width, height, NULL)) {
        return "the picture is damaged or cut off, or is a JPEG of a rare kind";
    }
    if (*width <= TY_IMAGE_SIDE_LIMIT && *height <= TY_IMAGE_SIDE_LIMIT) return NULL;
    snprintf(reason, sizeof reason, "it is %d by %d pixels, and the limit is %d a side", *width, *height,
             TY_IMAGE_SIDE_LIMIT);
    return reason;
}

const char *ty_picture_decode(const void *bytes, size_t size, ty_image **image) {
    int width, height;
    const char *reason = ty_picture_measure(bytes, size, &width, &height);
    if (reason) return reason;
    uint8_t *pixels = stbi_load_from_memory(bytes, (int)size, &width, &height, NULL, 4);
    if (!pixels) return damage();
    if (ty_image_adopt(pixels, width, height, image) != TY_OK) return "not enough memory";
    if (is_png(bytes, size) || ty_turn_upright(bytes, size, image) == TY_OK) return NULL;
    ty_release(*image);
    return "not enough memory";
}

static void write_bytes(void *file, void *bytes, int size) { fwrite(bytes, 1, (size_t)size, file); }

const char *ty_picture_write_png(const char *path, const uint8_t *pixels, int width, int height,
                                 int channels) {
    FILE *file = fopen(path, "wb");
    if (!file) return strerror(errno);
    stbi_write_force_png_filter = 1; /* trying all five takes twice as long, to save little */
    bool encoded =
        stbi_write_png_to_func(write_bytes, file, width, height, channels, pixels, channels * width);
    bool written = !ferror(file);
    if (fclose(file) != 0 || !written) return strerror(errno);
    return encoded ? NULL : "not enough memory";
}
