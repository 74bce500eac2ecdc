#include "tests/core/transform/support.h"

static void transforms_from_one_node_to_another(void **state) {
    (void)state;
    ty_node a = TY_NODE_AT_ORIGIN, b = TY_NODE_AT_ORIGIN;
    ty_node_set(&a, AT(V(10, 0, 0), TY_QUAT_IDENTITY));
    ty_node_set(&b, AT(V(0, 5, 0), ABOUT_Z(90)));
    assert_vec3_near(ty_mat3x4_transform_point(ty_node_transform_to(&a, &b).value, V(1, 2, 3)), V(-3, -11, 3),
                     0);
}

static bool is_above(const ty_node *top, const ty_node *node) {
    while (node && node != top) node = node->parent;
    return node;
}

static void stays_right_through_random_changes(void **state) {
    (void)state;
    enum { COUNT = 12 };
    ty_node nodes[COUNT];
    for (int i = 0; i < COUNT; i++) nodes[i] = TY_NODE_AT_ORIGIN;
    for (int step = 0; step < 5000; step++) {
        ty_node *node = &nodes[(int)between(0, COUNT)], *other = &nodes[(int)between(0, COUNT)];
        ty_status expected = is_above(node, other) ? TY_INVALID : TY_OK;
        if (step % 3 == 0) assert_int_equal(ty_node_set_parent(node, other), expected);
        if (step % 3 == 1) ty_node_set(node, any_trs());
        if (step % 17 == 0) ty_node_set_parent(node, NULL);
        ty_vec3 point = V(1, 2, 3);
        for (const ty_node *at = other; at; at = at->parent) point = apply_trs(at->local, point);
        assert_vec3_near(ty_mat3x4_transform_point(ty_node_world(other), V(1, 2, 3)), point, 1e-11);
    }
}

static void handles_a_long_chain_built_from_either_end(void **state) {
    (void)state;
    enum { COUNT = 200000 };
    ty_node *nodes = malloc(COUNT * sizeof *nodes);
    for (int upward = 0; upward < 2; upward++) {
        for (int i = 0; i < COUNT; i++) nodes[i] = TY_NODE_AT_ORIGIN, nodes[i].local.position.x = 1;
        for (int i = 1; i < COUNT; i++) {
            ty_node *child = &nodes[upward ? COUNT - i : i];
            ty_node_set_parent(child, child - 1);
        }
        assert_near(ty_node_world(&nodes[COUNT - 1]).m[0][3], COUNT, 0);
        ty_node_set(&nodes[0], TY_TRS_IDENTITY);
        assert_near(ty_node_world(&nodes[COUNT - 1]).m[0][3], COUNT - 1, 0);
        assert_int_equal(ty_node_set_parent(&nodes[0], &nodes[COUNT - 1]), TY_INVALID);
    }
    free(nodes);
}

static void looks_at_a_point_under_a_stretched_and_mirrored_parent(void **state) {
    (void)state;
    ty_node parent = TY_NODE_AT_ORIGIN, node = TY_NODE_AT_ORIGIN;
    ty_node_set(&parent, (ty_trs){V(1, 2, 3), ABOUT_Z(30), V(-2, 5, 1)});
    ty_node_set_parent(&node, &parent);
    assert_int_equal(ty_node_look_at(&node, V(4, 2, 7), V(0, 0, 1)), TY_OK);
    assert_vec3_near(ty_vec3_normalize(ty_mat3x4_column(ty_node_world(&node), 1)), V(0.6, 0, 0.8), 1e-12);
}

static void refuses_what_has_no_answer(void **state) {
    (void)state;
    ty_node flat = TY_NODE_AT_ORIGIN, node = TY_NODE_AT_ORIGIN;
    ty_node_set(&flat, (ty_trs){V(0, 0, 0), TY_QUAT_IDENTITY, V(1, 1, 0)});
    assert_int_equal(ty_node_set(&node, AT(V(NAN, 0, 0), TY_QUAT_IDENTITY)), TY_INVALID);
    assert_false(ty_node_transform_to(&node, &flat).exists);
    assert_int_equal(ty_node_attach(&node, &flat), TY_INVALID);
    assert_null(node.parent);
    assert_vec3_near(node.local.position, V(0, 0, 0), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(transforms_from_one_node_to_another),
        cmocka_unit_test(stays_right_through_random_changes),
        cmocka_unit_test(handles_a_long_chain_built_from_either_end),
        cmocka_unit_test(looks_at_a_point_under_a_stretched_and_mirrored_parent),
        cmocka_unit_test(refuses_what_has_no_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
