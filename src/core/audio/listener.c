#include "core/audio/listener.h"

#include "core/math/compass.h"

static const double HEAD_RADIUS = 0.1; /* metres; inside it a source loses its direction */
static const double PAN_DEPTH = 0.8;   /* 9 to 1 at the side: one silent ear is unpleasant on headphones */
static const double BEHIND_LOSS = 0.30, BELOW_LOSS = 0.15;
static const double BELOW_DULLNESS = 1.5;

ty_listener ty_listener_at(ty_vec3 position, double yaw, double pitch) {
    return (ty_listener){position, ty_compass_right(yaw), ty_compass_forward(yaw, pitch),
                         ty_compass_up(yaw, pitch)};
}

static double distance_gain(double distance, const ty_falloff *falloff) {
    double ratio = distance > falloff->min_distance ? falloff->min_distance / distance : 1;
    double gain = falloff->rolloff == 1 ? ratio : pow(ratio, falloff->rolloff);
    double left = falloff->max_distance - distance;
    return 4 * left < falloff->max_distance ? gain * (4 * left / falloff->max_distance) : gain;
}

/* A unit vector that turns to straight ahead inside the head, so that passing through makes no jump. */
static ty_vec3 head_direction(const ty_listener *listener, ty_vec3 offset, double distance) {
    double focus = distance < HEAD_RADIUS ? distance * distance / (HEAD_RADIUS * HEAD_RADIUS) : 1;
    double scale = focus > 0 ? focus / distance : 0;
    return (ty_vec3){ty_vec3_dot(offset, listener->right) * scale,
                     ty_vec3_dot(offset, listener->forward) * scale + (1 - focus),
                     ty_vec3_dot(offset, listener->up) * scale};
}

static double negative_squared(double x) { return x < 0 ? x * x : 0; }

ty_hearing ty_hear(const ty_listener *listener, ty_vec3 source, const ty_falloff *falloff) {
    ty_vec3 offset = ty_vec3_sub(source, listener->position);
    double distance = sqrt(ty_vec3_dot(offset, offset));
    if (!(distance < falloff->max_distance)) return (ty_hearing){.direction = {0, 1, 0}};

    ty_vec3 direction = head_direction(listener, offset, distance);
    double behind = negative_squared(direction.y), below = negative_squared(direction.z);
    double gain = distance_gain(distance, falloff) * (1 - BEHIND_LOSS * behind - BELOW_LOSS * below);
    double pan = PAN_DEPTH * direction.x;
    double share = gain / sqrt(2 + 2 * pan * pan);
    return (ty_hearing){share * (1 - pan), share * (1 + pan), gain,
                        TY_MAX_DULLNESS * behind + BELOW_DULLNESS * below, direction};
}
