#include "tests/core/transform/support.h"

#include "core/transform/clip.h"
#include "core/transform/skeleton.h"
#include "core/transform/skin.h"

static ty_hierarchy any_hierarchy(int count, bool parents_first) {
    int32_t parents[64];
    for (int i = 0; i < count; i++) {
        int32_t parent = (int32_t)between(0, i + 1) - 1;
        parents[parents_first ? i : count - 1 - i] =
            parents_first || parent < 0 ? parent : count - 1 - parent;
    }
    ty_hierarchy tree = lend_hierarchy((size_t)count, parents);
    for (size_t i = 0; i < tree.count; i++) ty_hierarchy_set(&tree, i, any_trs());
    return tree;
}

static ty_vec3 climb(const ty_hierarchy *tree, int32_t node, ty_vec3 point) {
    for (; node != TY_NO_PARENT; node = tree->parents[node])
        point = apply_trs(ty_hierarchy_get(tree, (size_t)node), point);
    return point;
}

static void updates_any_size_in_any_order_with_the_same_bits_on_every_processor(void **state) {
    (void)state;
    for (int round = 0; round < 80; round++) {
        ty_hierarchy tree = any_hierarchy(round / 2, round % 2), plain;
        ty_hierarchy_init_copy(&plain, lend(ty_hierarchy_bytes(tree.count)), &tree);
        plain.level = TY_CPU_BASE;
        const ty_mat3x4 *world = ty_hierarchy_world(&tree);
        assert_memory_equal(world, ty_hierarchy_world(&plain), tree.count * sizeof *world);
        for (int32_t i = 0; i < (int32_t)tree.count; i++)
            assert_vec3_near(ty_mat3x4_transform_point(world[i], V(1, 2, 3)), climb(&tree, i, V(1, 2, 3)),
                             1e-12);
    }
}

static void gives_the_positions_of_its_matrices_whether_or_not_they_are_up_to_date(void **state) {
    (void)state;
    for (int round = 0; round < 80; round++) {
        ty_hierarchy tree = any_hierarchy(round / 4, round % 2);
        ty_array positions = lend_array(TY_ARRAY_VEC3, tree.count);
        if (round & 2) ty_hierarchy_world(&tree);
        ty_hierarchy_world_positions(&tree, &positions);
        for (size_t i = 0; i < tree.count; i++)
            assert_vec3_near(ty_array_point(&positions, i), climb(&tree, (int32_t)i, V(0, 0, 0)), 1e-12);
    }
}

/* Near the other, opposite it, half a turn from it or anywhere; and tiny, ordinary or huge. */
static ty_quat rotation_beside(ty_quat other, size_t kind) {
    ty_quat turns[] = {ABOUT_Z(1e-7), ABOUT_Z(359), ABOUT_Z(179.999), any_trs().rotation, ABOUT_Z(3)};
    return ty_quat_scale(ty_quat_mul(other, turns[kind % 5]), (double[]){1e-59, 1, 1e59}[kind % 3]);
}

static void blends_as_slerp_does_with_the_same_bits_on_every_processor(void **state) {
    (void)state;
    for (int count = 0; count <= 40; count++) {
        ty_hierarchy from = any_hierarchy(count, true), to = any_hierarchy(count, true), blends[2];
        double fraction = between(0, 1);
        for (size_t i = 0; i < to.count; i++) {
            ty_quat rotation = rotation_beside(ty_hierarchy_get(&from, i).rotation, i);
            ty_hierarchy_set_channel(&to, i, TY_ROTATION, &rotation);
        }
        for (int run = 0; run < 2; run++) {
            ty_hierarchy_init_copy(&blends[run], lend(ty_hierarchy_bytes(from.count)), &from);
            if (run) blends[run].level = TY_CPU_BASE;
            ty_hierarchy_blend(&blends[run], &to, fraction, TY_NO_PARENT);
        }
        for (size_t i = 0; i < to.count; i++) {
            ty_quat got = ty_hierarchy_get(&blends[0], i).rotation;
            ty_quat slerp = ty_quat_slerp(ty_hierarchy_get(&from, i).rotation,
                                          ty_hierarchy_get(&to, i).rotation, fraction);
            assert_true(ty_quat_near(got, slerp, 1e-15));
            assert_true(ty_quat_equal(got, ty_hierarchy_get(&blends[1], i).rotation));
        }
    }
}

static void blends_only_one_branch_and_arrives_exactly(void **state) {
    (void)state;
    const int32_t parents[] = {TY_NO_PARENT, 4, 0, 1, 0, 2};
    ty_hierarchy tree = lend_hierarchy(6, parents), to = lend_hierarchy(6, parents);
    ty_trs expected[6];
    for (size_t i = 0; i < 6; i++) {
        ty_hierarchy_set(&tree, i, any_trs()), ty_hierarchy_set(&to, i, any_trs());
        expected[i] = ty_hierarchy_get(i == 1 || i == 3 || i == 4 ? &to : &tree, i);
    }
    ty_hierarchy_blend(&tree, &to, 1, 4);
    for (size_t i = 0; i < 6; i++) {
        ty_trs got = ty_hierarchy_get(&tree, i);
        assert_memory_equal(&got, &expected[i], sizeof got);
    }
}

static void names_a_node_on_a_cycle_or_with_a_parent_out_of_range(void **state) {
    (void)state;
    ty_hierarchy tree = lend_hierarchy(4, NULL);
    size_t culprit;
    memcpy(tree.parents, (int32_t[]){2, TY_NO_PARENT, 3, 2}, 4 * sizeof(int32_t));
    assert_int_equal(ty_hierarchy_link(&tree, &culprit), TY_INVALID);
    assert_int_equal(culprit, 2);
    tree.parents[3] = 4;
    assert_int_equal(ty_hierarchy_link(&tree, &culprit), TY_INVALID);
    assert_int_equal(culprit, 3);
}

static void takes_rotations_of_any_size_but_no_nan(void **state) {
    (void)state;
    ty_hierarchy tree = lend_hierarchy(3, NULL);
    ty_array turns = lend_array(TY_ARRAY_QUAT, 3);
    ty_array_set(&turns, 1, &(ty_quat){1e300, 0, 0, 1e300});
    ty_array_set(&turns, 2, &(ty_quat){1e-300, 0, 0, 1e-300});
    assert_int_equal(ty_hierarchy_set_all(&tree, TY_ROTATION, &turns), TY_OK);
    ty_array_set(&turns, 0, &(ty_quat){0, 1, 0, 0});
    ty_array_set(&turns, 2, &(ty_quat){1, 0, NAN, 0});
    assert_int_equal(ty_hierarchy_set_all(&tree, TY_ROTATION, &turns), TY_INVALID);
    for (int i = 0; i < 3; i++)
        assert_vec3_near(ty_mat3x4_column(ty_hierarchy_world(&tree)[i], 1), i ? V(-1, 0, 0) : V(0, 1, 0),
                         1e-15);
}

static ty_clip one_track(ty_channel channel, ty_interpolation interpolation, const ty_keyframe *keys,
                         uint32_t count) {
    ty_clip clip;
    ty_clip_init(&clip, lend(ty_clip_bytes(1, count)), 1, count);
    clip.tracks[0] = (ty_track){0, channel, interpolation, 0, count};
    memcpy(clip.keys, keys, count * sizeof *keys);
    assert_null(ty_clip_finish(&clip, 1, &(size_t){0}));
    return clip;
}

static ty_trs sample(const ty_clip *clip, double time) {
    ty_hierarchy pose = lend_hierarchy(1, NULL);
    ty_clip_sample(clip, time, &pose);
    return ty_hierarchy_get(&pose, 0);
}

#define X_AT(seconds, value) ((ty_keyframe){seconds, .parts = {value}})

static void joins_keys_by_lines_or_steps_and_holds_the_ends(void **state) {
    (void)state;
    const ty_keyframe keys[] = {X_AT(1, 10), X_AT(3, 20), X_AT(3, 50), X_AT(4, 60)};
    const double times[] = {0, 1, 2.5, 3, 3.5, 9};
    const double lines[] = {10, 10, 17.5, 50, 55, 60}, steps[] = {10, 10, 10, 50, 50, 60};
    ty_clip linear = one_track(TY_POSITION, TY_LINEAR, keys, 4),
            step = one_track(TY_POSITION, TY_STEP, keys, 4);
    for (int i = 0; i < 6; i++) {
        assert_near(sample(&linear, times[i]).position.x, lines[i], 0);
        assert_near(sample(&step, times[i]).position.x, steps[i], 0);
    }
    assert_near(ty_clip_loop(&linear, 4), 4, 0);
    assert_near(ty_clip_loop(&linear, 9), 1, 0);
    assert_near(ty_clip_loop(&linear, -1), 3, 0);
}

static void finds_its_place_among_even_or_uneven_keys(void **state) {
    (void)state;
    for (uint32_t round = 2; round < 40; round++) {
        ty_keyframe keys[20];
        uint32_t count = round / 2;
        for (uint32_t i = 0; i < count; i++) keys[i] = X_AT(round % 2 ? i * i : i, i);
        ty_clip clip = one_track(TY_POSITION, TY_STEP, keys, count);
        for (uint32_t i = 0; i < count; i++) {
            assert_near(sample(&clip, keys[i].time).position.x, i, 0);
            assert_near(sample(&clip, keys[i].time - 1e-9).position.x, i ? i - 1 : 0, 0);
        }
    }
}

static void follows_a_cubic_exactly(void **state) {
    (void)state; /* x = t³, whose slope is 3t² */
    const ty_keyframe keys[] = {X_AT(1, 99), X_AT(1, 1), X_AT(1, 3), X_AT(3, 27), X_AT(3, 27), X_AT(3, 99)};
    ty_clip clip = one_track(TY_POSITION, TY_CUBIC, keys, 6);
    const double times[] = {0, 1, 1.5, 2, 3, 4}, cubes[] = {1, 1, 3.375, 8, 27, 27};
    for (int i = 0; i < 6; i++) assert_near(sample(&clip, times[i]).position.x, cubes[i], 1e-12);
}

static void turns_at_an_even_speed_the_short_way(void **state) {
    (void)state;
    const ty_keyframe keys[] = {{0, .rotation = TY_QUAT_IDENTITY},
                                {4, .rotation = ty_quat_negate(ABOUT_Z(160))}};
    ty_clip clip = one_track(TY_ROTATION, TY_LINEAR, keys, 2);
    assert_near(ty_quat_angle(sample(&clip, 1).rotation, ABOUT_Z(40)), 0, 1e-12);
}

static void refuses_broken_tracks(void **state) {
    (void)state;
    ty_clip clip = one_track(TY_SCALE, TY_LINEAR, (ty_keyframe[]){X_AT(0, 1), X_AT(1, 2)}, 2);
    size_t culprit;
    assert_string_equal(ty_clip_finish(&clip, 0, &culprit), "moves a bone that is out of range");
    clip.keys[1].time = -1;
    assert_string_equal(ty_clip_finish(&clip, 1, &culprit), "has keys that go back in time");
    clip.keys[1].time = NAN;
    assert_string_equal(ty_clip_finish(&clip, 1, &culprit), "has a key that is not finite");
    clip.tracks[0].first_key = 1;
    assert_string_equal(ty_clip_finish(&clip, 1, &culprit), "is malformed");
}

static void offsets_undo_the_rest_pose(void **state) {
    (void)state;
    ty_skeleton skeleton;
    ty_skeleton_init(&skeleton, lend(ty_skeleton_bytes(2)), 2);
    ty_hierarchy_set(&skeleton.rest, 0, AT(V(0, 0, 2), ABOUT_Z(90)));
    ty_hierarchy_set_channel(&skeleton.rest, 1, TY_SCALE, &V(1, 0, 1));
    ty_skeleton_bind(&skeleton);
    assert_vec3_near(ty_mat3x4_transform_point(skeleton.offsets[0].value, V(1, 2, 3)), V(2, -1, 1), 1e-15);
    assert_false(skeleton.offsets[1].exists);
}

enum { BONES = 9, MOST_VERTICES = 40 };

/* Joint j is bone BONES - 1 - j, with an offset of 1 along z. Gives the position and normal to expect. */
static void set_any_vertex(ty_skin *skin, size_t vertex, const ty_hierarchy *pose, int used,
                           ty_vec3 expected[2]) {
    ty_vec3 position = any_vector(-1, 1), normal = any_vector(-1, 1),
            shifted = ty_vec3_add(position, V(0, 0, 1));
    ty_influences influences = {{99, 99, 99, 99}, {0}};
    expected[0] = expected[1] = V(0, 0, 0);
    for (int k = TY_INFLUENCES - used; k < TY_INFLUENCES; k++) {
        influences.joints[k] = (uint32_t)between(0, BONES), influences.weights[k] = 5;
        int32_t bone = BONES - 1 - (int32_t)influences.joints[k];
        ty_vec3 moved = climb(pose, bone, shifted), tip = climb(pose, bone, ty_vec3_add(shifted, normal));
        expected[0] = ty_vec3_add_scaled(expected[0], moved, 1.0 / used);
        expected[1] = ty_vec3_add(expected[1], ty_vec3_sub(tip, moved));
    }
    expected[1] = ty_vec3_normalize(expected[1]);
    assert_null(ty_skin_set_vertex(skin, vertex, position, normal, &influences));
}

static void skins_as_the_weighted_sum_of_each_bones_answer_on_every_processor(void **state) {
    (void)state;
    for (size_t count = 0; count <= MOST_VERTICES; count++) {
        ty_hierarchy pose = any_hierarchy(BONES, true);
        ty_skin skin;
        ty_vec3 expected[MOST_VERTICES][2];
        ty_array results[2][2];
        ty_skin_init(&skin, lend(ty_skin_bytes(count, BONES)), count, BONES);
        for (size_t i = 0; i < BONES; i++)
            skin.joints[i] = (ty_joint){ty_mat3x4_translation(V(0, 0, 1)), BONES - 1 - i};
        for (size_t i = 0; i < count; i++)
            set_any_vertex(&skin, i, &pose, 1 + (int)(i % 3 ? count % 4 : 0), expected[i]);
        for (int run = 0; run < 2; run++, skin.level = TY_CPU_BASE) {
            for (int k = 0; k < 2; k++) results[run][k] = lend_array(TY_ARRAY_VEC3, count);
            ty_skin_pose(&skin, &pose);
            ty_skin_deform(&skin, 0, &results[run][0], &results[run][1]);
        }
        for (size_t i = 0; i < count; i++) {
            for (int k = 0; k < 2; k++) {
                assert_vec3_near(ty_array_point(&results[0][k], i), expected[i][k], 1e-5);
                assert_vec3_near(ty_array_point(&results[0][k], i), ty_array_point(&results[1][k], i), 0);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(updates_any_size_in_any_order_with_the_same_bits_on_every_processor),
        cmocka_unit_test(gives_the_positions_of_its_matrices_whether_or_not_they_are_up_to_date),
        cmocka_unit_test(blends_as_slerp_does_with_the_same_bits_on_every_processor),
        cmocka_unit_test(blends_only_one_branch_and_arrives_exactly),
        cmocka_unit_test(names_a_node_on_a_cycle_or_with_a_parent_out_of_range),
        cmocka_unit_test(takes_rotations_of_any_size_but_no_nan),
        cmocka_unit_test(joins_keys_by_lines_or_steps_and_holds_the_ends),
        cmocka_unit_test(finds_its_place_among_even_or_uneven_keys),
        cmocka_unit_test(follows_a_cubic_exactly),
        cmocka_unit_test(turns_at_an_even_speed_the_short_way),
        cmocka_unit_test(refuses_broken_tracks),
        cmocka_unit_test(offsets_undo_the_rest_pose),
        cmocka_unit_test(skins_as_the_weighted_sum_of_each_bones_answer_on_every_processor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
