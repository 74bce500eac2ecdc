/* Turns v by the quaternion whose parts are in q, of any length. This is a formula; see scalar.h. */
static inline ty_vec3 ty_rotate_by_parts(ty_vec4 q, ty_vec3 v) {
    q = ty_vec4_rescale(q);
    ty_vec3 axis = {.x = q.x, .y = q.y, .z = q.z}, side = ty_vec3_cross(axis, v);
    ty_vec3 change = ty_vec3_add_scaled(ty_vec3_cross(axis, side), side, q.w);
    return ty_vec3_add_scaled(v, change, TY_OVER(TY_REAL(2), ty_safe_divisor(ty_vec4_length_squared(q))));
}
