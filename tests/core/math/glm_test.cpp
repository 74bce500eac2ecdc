/* The core against GLM, on random input. */
#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <glm/gtx/closest_point.hpp>
#include <glm/gtx/euler_angles.hpp>
#include <glm/gtx/intersect.hpp>
#include <glm/gtx/quaternion.hpp>
#include <glm/gtx/spline.hpp>
#include <glm/gtx/vector_angle.hpp>
#include <initializer_list>

extern "C" {
#include "core/math/euler.h"
#include "core/math/geom.h"
#include "core/math/mat4.h"
#include "core/math/rng.h"
#include "tests/core/support.h"
}

using glm::dmat3, glm::dmat4, glm::dquat, glm::dvec3, glm::dvec4, glm::radians;

static const int ROUNDS = 2000;
static ty_rng rng = {2024};

static double number(double low, double high) { return ty_rng_range(&rng, low, high); }
static ty_vec3 point() { return ty_rng_in_box(&rng, ty_vec3_splat(-10), ty_vec3_splat(10)); }
static ty_vec4 row() { return ty_vec3_to_vec4(point(), 1); }

static dvec3 peer(ty_vec3 v) { return {v.x, v.y, v.z}; }
static dvec4 peer(ty_vec4 v) { return {v.x, v.y, v.z, v.w}; }
static dquat peer(ty_quat q) { return {q.w, q.x, q.y, q.z}; }
static dmat4 peer(ty_mat4 m) {
    return glm::transpose(glm::make_mat4(static_cast<double *>(static_cast<void *>(&m))));
}
static dmat4 peer(ty_mat3x4 m) { return peer(ty_mat3x4_to_mat4(m)); }
static dmat3 peer(ty_mat3 m) { return peer(ty_mat3_to_mat4(m)); }
static double peer(double x) { return x; }

static double size(double x) { return fabs(x); }
template <typename T> static double size(const T &value) {
    double sum = 0;
    for (int i = 0; i < T::length(); i++) sum += size(value[i]);
    return sum;
}

/* To ten digits of the whole value. */
#define assert_agree(ours, theirs) assert_near(size(peer(ours) - (theirs)) / (1 + size(theirs)), 0, 1e-10)

static void vectors_agree(void **) {
    for (int round = 0; round < ROUNDS; round++) {
        ty_vec3 a = point(), b = point();
        dvec3 p = peer(a), q = peer(b);
        double t = number(-1, 2);
        assert_agree(ty_vec3_dot(a, b), glm::dot(p, q));
        assert_agree(ty_vec3_cross(a, b), glm::cross(p, q));
        assert_agree(ty_vec3_distance(a, b), glm::distance(p, q));
        assert_agree(ty_vec3_normalize(a), glm::normalize(p));
        assert_agree(ty_vec3_lerp(a, b, t), glm::mix(p, q, t));
        assert_agree(ty_vec3_reflect(a, b), glm::reflect(p, glm::normalize(q)));
        assert_agree(ty_vec3_angle(a, b), glm::degrees(glm::angle(glm::normalize(p), glm::normalize(q))));
        assert_agree(ty_smoothstep(-0.5, 1.5, t), glm::smoothstep(-0.5, 1.5, t));
    }
}

static void quaternions_agree(void **) {
    for (int round = 0; round < ROUNDS; round++) {
        ty_quat a = ty_rng_rotation(&rng), b = ty_rng_rotation(&rng);
        ty_vec3 u = ty_rng_direction3(&rng), v = ty_rng_direction3(&rng);
        double t = number(0, 1), degrees = number(-720, 720);
        assert_agree(ty_quat_mul(a, b), peer(a) * peer(b));
        assert_agree(ty_quat_rotate(a, v), peer(a) * peer(v));
        assert_agree(ty_quat_inverse(ty_quat_add(a, b)), glm::inverse(peer(a) + peer(b)));
        assert_agree(ty_quat_slerp(a, b, t), glm::slerp(peer(a), peer(b), t));
        assert_agree(ty_quat_axis_angle(v, degrees), glm::angleAxis(radians(degrees), peer(v)));
        assert_agree(ty_quat_from_to(u, v), glm::rotation(peer(u), peer(v)));
        ty_mat3 m = ty_mat3_rotation(a);
        assert_agree(m, glm::mat3_cast(peer(a)));
        dquat back = glm::quat_cast(peer(m));
        assert_agree(ty_quat_from_mat3(m), back.w < 0 ? -back : back);
    }
}

/* GLM names the factors from the left, so its orders are ours backwards. */
static void euler_angles_agree(void **) {
    for (int round = 0; round < ROUNDS; round++) {
        ty_vec3 degrees = ty_vec3_scale(point(), 40);
        dvec3 r = radians(peer(degrees));
        const dmat4 theirs[] = {glm::eulerAngleZYX(r.z, r.y, r.x), glm::eulerAngleYZX(r.y, r.z, r.x),
                                glm::eulerAngleZXY(r.z, r.x, r.y), glm::eulerAngleXZY(r.x, r.z, r.y),
                                glm::eulerAngleYXZ(r.y, r.x, r.z), glm::eulerAngleXYZ(r.x, r.y, r.z)};
        for (ty_order order : {TY_XYZ, TY_XZY, TY_YXZ, TY_YZX, TY_ZXY, TY_ZYX})
            assert_agree(ty_mat3_rotation(ty_quat_euler(degrees, order)), dmat3(theirs[order]));
        ty_quat q = ty_rng_rotation(&rng);
        assert_agree(ty_quat_to_euler(q, TY_XYZ), glm::degrees(glm::eulerAngles(peer(q))));
    }
}

static void matrices_agree(void **) {
    for (int round = 0; round < ROUNDS; round++) {
        ty_mat4 a = ty_mat4_from_rows(row(), row(), row(), row());
        ty_mat4 b = ty_mat4_transpose(ty_mat4_from_rows(row(), row(), row(), row()));
        ty_mat3 c = ty_mat4_to_mat3(a);
        ty_mat3x4 d = ty_mat4_to_mat3x4(a), e = ty_mat4_to_mat3x4(b);
        ty_vec4 v = row();
        assert_agree(ty_mat4_mul(a, b), peer(a) * peer(b));
        assert_agree(ty_mat3x4_mul(d, e), peer(d) * peer(e));
        assert_agree(ty_mat4_transform(a, v), peer(a) * peer(v));
        assert_agree(ty_mat4_transform_row(v, a), peer(v) * peer(a));
        assert_agree(ty_mat4_determinant(a), glm::determinant(peer(a)));
        assert_agree(ty_mat3_determinant(c), glm::determinant(peer(c)));
        assert_agree(ty_mat4_inverse(a).value, glm::inverse(peer(a)));
        assert_agree(ty_mat3_inverse(c).value, glm::inverse(peer(c)));
        assert_agree(ty_mat3x4_inverse(e).value, glm::inverse(peer(e)));
    }
}

static void transforms_and_projections_agree(void **) {
    for (int round = 0; round < ROUNDS; round++) {
        ty_vec3 a = point(), b = point(), c = point();
        ty_quat q = ty_rng_rotation(&rng);
        assert_agree(ty_mat3x4_trs(a, q, b),
                     glm::scale(glm::translate(dmat4(1), peer(a)) * glm::mat4_cast(peer(q)), peer(b)));
        assert_agree(ty_mat4_view(a, b, c), glm::lookAt(peer(a), peer(b), peer(c)));
        assert_agree(ty_mat4_orthographic(a.x, b.x, a.y, b.y, a.z, b.z),
                     glm::ortho(a.x, b.x, a.y, b.y, a.z, b.z));
        double fov = number(1, 179), aspect = number(0.2, 5), near = number(0.01, 1), far = number(2, 1e4);
        assert_agree(ty_mat4_perspective(fov, aspect, near, far),
                     glm::perspective(radians(fov), aspect, near, far));
        assert_agree(ty_mat4_perspective(fov, aspect, near, INFINITY),
                     glm::infinitePerspective(radians(fov), aspect, near));
    }
}

static void geometry_agrees(void **) {
    int hits = 0;
    for (int round = 0; round < ROUNDS; round++) {
        ty_vec3 a = point(), b = point(), c = point(), origin = point(), unit = ty_rng_direction3(&rng);
        double t = number(0, 1), distance = -1;
        assert_agree(ty_nearest_on_segment(origin, a, b),
                     glm::closestPointOnLine(peer(origin), peer(a), peer(b)));
        assert_agree(ty_catmull_rom(a, b, c, origin, t),
                     glm::catmullRom(peer(a), peer(b), peer(c), peer(origin), t));
        glm::dvec2 weights;
        bool meets =
            glm::intersectRayTriangle(peer(origin), peer(unit), peer(a), peer(b), peer(c), weights, distance);
        ty_ray_hit hit = ty_ray_triangle(origin, unit, a, b, c);
        assert_int_equal(hit.exists, meets && distance >= 0);
        if (hit.exists) assert_agree(hit.distance, distance);
        hits += hit.exists;
    }
    assert_true(hits > 20);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vectors_agree),
        cmocka_unit_test(quaternions_agree),
        cmocka_unit_test(euler_angles_agree),
        cmocka_unit_test(matrices_agree),
        cmocka_unit_test(transforms_and_projections_agree),
        cmocka_unit_test(geometry_agrees),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
