#include "core/math/compass.h"

#include <stdio.h>

static int nearest_sector(double degrees, int count) {
    return (int)round(ty_angle_wrap360(degrees) * count / 360) % count;
}

const char *ty_compass_name(double yaw) {
    static const char *const names[] = {"north", "north east", "east", "south east",
                                        "south", "south west", "west", "north west"};
    return names[nearest_sector(yaw, 8)];
}

int ty_compass_clock(double degrees) {
    int hour = nearest_sector(degrees, 12);
    return hour ? hour : 12;
}

typedef struct {
    char text[32];
} length_text;

static length_text in_meters(double length) {
    length_text words;
    double whole = round(length);
    snprintf(words.text, sizeof words.text, "%.15g meter%s", whole, whole == 1 ? "" : "s");
    return words;
}

ty_description ty_compass_describe(ty_vec3 from, double yaw, ty_vec3 target) {
    const double least_height = 1, least_aside = 0.5; /* metres that are worth telling */
    ty_vec3 offset = ty_vec3_sub(target, from);
    bool has_height = fabs(offset.z) >= least_height;
    const char *side = offset.z > 0 ? "above" : "below";
    length_text distance = in_meters(ty_vec3_length(offset)), height = in_meters(fabs(offset.z));
    int hour = ty_compass_clock(ty_angle_delta(yaw, ty_compass_heading(offset)));

    ty_description words = {"here"};
    if (ty_vec2_length(ty_vec3_to_vec2(offset)) < least_aside) {
        if (has_height) snprintf(words.text, sizeof words.text, "directly %s, %s", side, distance.text);
    } else if (has_height) {
        snprintf(words.text, sizeof words.text, "%d o'clock, %s, %s %s", hour, distance.text, height.text,
                 side);
    } else {
        snprintf(words.text, sizeof words.text, "%d o'clock, %s", hour, distance.text);
    }
    return words;
}
