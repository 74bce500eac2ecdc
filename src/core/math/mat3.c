#include "core/math/mat3.h"

/* Replaces zero axes, so that the three are right-handed. */
static void complete_axes(ty_vec3 axes[3]) {
    int first = 0;
    while (first < 3 && ty_vec3_is_zero(axes[first])) first++;
    if (first == 3) axes[first = 0] = ty_vec3_axis(0);
    ty_vec3 *a = &axes[first], *b = &axes[(first + 1) % 3], *c = &axes[(first + 2) % 3];
    if (ty_vec3_is_zero(*b))
        *b = ty_vec3_is_zero(*c)
                 ? ty_quat_rotate(ty_quat_from_to(ty_vec3_axis(first), *a), ty_vec3_axis((first + 1) % 3))
                 : ty_vec3_normalize(ty_vec3_cross(*c, *a));
    if (ty_vec3_is_zero(*c)) *c = ty_vec3_normalize(ty_vec3_cross(*a, *b));
}

ty_rotation_scale ty_mat3_decompose(ty_mat3 a) {
    ty_vec3 axes[3];
    double lengths[3];
    for (int i = 0; i < 3; i++) {
        lengths[i] = ty_vec3_length(ty_mat3_column(a, i));
        axes[i] = ty_vec3_normalize(ty_mat3_column(a, i));
    }
    complete_axes(axes);
    double mirror = ty_mat3_determinant(ty_mat3_from_rows(axes[0], axes[1], axes[2])) < 0 ? -1 : 1;
    return (ty_rotation_scale){ty_quat_from_axes(ty_vec3_scale(axes[0], mirror), axes[1], axes[2]),
                               {lengths[0] * mirror, lengths[1], lengths[2]}};
}
