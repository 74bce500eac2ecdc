#include "core/draw/path.h"

#include <string.h>

ty_vec4 ty_plane_cut(int plane, ty_vec4 within, ty_vec4 beyond) {
    double kept = ty_plane_distance(plane, within), lost = -ty_plane_distance(plane, beyond);
    double whole = kept + lost;
    return ty_vec4_add(ty_vec4_scale(within, lost / whole), ty_vec4_scale(beyond, kept / whole));
}

static bool coincide(ty_vec4 a, ty_vec4 b) { return fabs(a.x - b.x) + fabs(a.y - b.y) < 1e-3; }

size_t ty_path_flatten(ty_vec4 *points, size_t count, bool closed, double lift) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        ty_vec4 point = points[i].w == 1 ? points[i] : ty_vec4_scale(points[i], 1 / points[i].w);
        if (!(fabs(point.x) + fabs(point.y) + fabs(point.z) < 4 * TY_GUARD_BAND)) continue;
        if (lift > 0) point.z = ty_max(point.z - lift * (1 - point.z), -1);
        if (kept == 0 || !coincide(point, points[kept - 1]))
            points[kept++] = (ty_vec4){point.x, point.y, point.z, 1};
    }
    while (closed && kept > 1 && coincide(points[0], points[kept - 1])) kept--;
    return kept;
}

double ty_path_lift(ty_painter *painter, ty_color color) {
    if (!ty_painter_in_perspective(painter)) return 0;
    if (painter->flat_layers < 30 && memcmp(&color, &painter->flat_color, sizeof color) != 0)
        painter->flat_layers++;
    painter->flat_color = color;
    return 0.002 + 0.0005 * painter->flat_layers;
}
