#include "tests/core/transform/support.h"

#include "core/model/model.h"
#include "tests/core/allocations.h"

#define ADD(list, ...)                                                                                       \
    (assert_true(TY_RESERVE(list, (list).count + 1)), (list).items[(list).count++] = __VA_ARGS__)

/* A triangle that is skinned to the second of two bones, which rests 5 above where it was bound. */
static ty_model *unbuilt_model(void) {
    ty_model *model = ty_model_create();
    ty_model_data *data = &model->data;
    ADD(data->bytes, '\0');
    ADD(data->bones, (ty_bone_data){.parent = TY_NO_PARENT, .rest = TY_TRS_IDENTITY});
    ADD(data->bones, (ty_bone_data){.parent = 0, .rest = AT(V(0, 0, 5), TY_QUAT_IDENTITY)});
    ADD(data->joints, (ty_joint){TY_MAT3X4_IDENTITY, 1});
    for (uint32_t i = 0; i < 3; i++) {
        ADD(data->vertices, (ty_mesh_vertex){.position = {i == 1, 2 * (i == 2), 0}});
        ADD(data->indices, i);
        ADD(data->influences, (ty_influences){.weights = {1}});
    }
    ADD(data->surfaces, (ty_surface_data){{0, 3}, {0, 3}, {0, 1}, {0, 3}, .picture = -1});
    ADD(data->parts, (ty_model_part){0, 0});
    return model;
}

static void builds_and_survives_each_allocation_failing(void **state) {
    (void)state;
    for (long failing = 0;; failing++) {
        ty_model *model = unbuilt_model();
        allocations_left = failing;
        const char *fault = ty_model_build(model);
        bool failed = allocations_left < 0;
        allocations_left = -1;
        ty_vec3 low = model->low, high = model->high;
        ty_release(model);
        assert_string_equal(fault ? fault : "", failed ? "there is not enough memory" : "");
        if (failed) continue;
        assert_vec3_near(low, V(0, 0, 5), 0);
        assert_vec3_near(high, V(1, 2, 5), 0);
        return;
    }
}

#define ASSERT_REFUSED(change, cause)                                                                        \
    do {                                                                                                     \
        ty_model *model = unbuilt_model();                                                                   \
        model->data.change;                                                                                  \
        const char *fault = ty_model_build(model);                                                           \
        assert_true(fault &&strstr(fault, cause));                                                           \
        ty_release(model);                                                                                   \
    } while (0)

static void refuses_data_that_does_not_hold_together(void **state) {
    (void)state;
    ASSERT_REFUSED(indices.items[2] = 3, "vertex that is out of range");
    ASSERT_REFUSED(joints.items[0].bone = 2, "bone that is out of range");
    ASSERT_REFUSED(influences.items[1].joints[0] = 1, "bone that is out of range");
    ASSERT_REFUSED(joints.items[0].offset.m[1][1] = NAN, "not finite");
    ASSERT_REFUSED(bones.items[1].rest.scale.x = INFINITY, "not finite");
    ASSERT_REFUSED(bones.items[1].rest.scale.x = 1e300, "not finite");
    ASSERT_REFUSED(bones.items[0].parent = 1, "do not fit");
    ASSERT_REFUSED(bones.items[0].name = 1, "do not fit");
    ASSERT_REFUSED(parts.items[0].bone = 2, "do not fit");
    ASSERT_REFUSED(surfaces.items[0].vertices.first = UINT32_MAX, "do not fit");
    ASSERT_REFUSED(surfaces.items[0].picture = 0, "do not fit");
    ASSERT_REFUSED(bytes.items[0] = 'x', "do not fit");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(builds_and_survives_each_allocation_failing),
        cmocka_unit_test(refuses_data_that_does_not_hold_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
