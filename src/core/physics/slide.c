/* What is left of a motion after the surfaces in its way have had their say. Ground pushes straight up, so
 * nothing slides down it and walking keeps its pace; a steep slope pushes level, so nothing climbs it. */
#include "core/physics/internal.h"

bool ty_is_walkable(const ty_world *world, const ty_body *body, ty_vec3 normal) {
    return ty_vec3_dot(normal, ty_up(world, body)) >= body->traits->least_rise;
}

static bool is_steep(const ty_world *world, const ty_body *body, ty_vec3 normal) {
    double rise = ty_vec3_dot(normal, ty_up(world, body));
    return rise > 1e-9 && rise < body->traits->least_rise;
}

static bool push_along(const ty_body *body, ty_vec3 direction, ty_barrier *barrier) {
    ty_vec3 push = ty_unlocked(body, direction);
    double along = ty_vec3_dot(push, barrier->normal);
    if (along < 1e-9) return false;
    barrier->push = ty_vec3_divide(push, along);
    return true;
}

/* False if the body's locks leave no way to keep it out. */
bool ty_make_barrier(const ty_world *world, const ty_body *body, ty_vec3 normal, double least,
                     ty_barrier *out) {
    *out = (ty_barrier){.normal = normal, .least = least};
    ty_vec3 up = ty_up(world, body);
    if (ty_is_walkable(world, body, normal) && push_along(body, up, out)) return true;
    if (ty_is_grounded(body) && is_steep(world, body, normal) &&
        push_along(body, ty_level_part(normal, up), out))
        return true;
    return push_along(body, normal, out);
}

static double shortfall(const ty_barrier *barrier, ty_vec3 v) {
    return barrier->least - ty_vec3_dot(barrier->normal, v);
}

/* Takes away as much of the level motion into a steep slope as would lift the body. */
ty_vec3 ty_without_climbing(const ty_world *world, const ty_body *body, ty_vec3 v,
                            const ty_barrier *barrier) {
    if (!is_steep(world, body, barrier->normal)) return v;
    ty_barrier level = *barrier;
    ty_vec3 outward = ty_level_part(barrier->normal, ty_up(world, body));
    double amount = ty_min(shortfall(barrier, v), -ty_vec3_dot(outward, v));
    return amount > 0 && push_along(body, outward, &level) ? ty_vec3_add_scaled(v, level.push, amount) : v;
}

typedef struct {
    const ty_barrier *barriers;
    int count;
    ty_vec3 v;
    double slack;
} problem;

/* Tries with just the barriers i, j and k pushing; -1 is none. Cramer's rule gives how hard each does. */
static bool try_active(const problem *p, int i, int j, int k, ty_vec3 *out) {
    const int active[3] = {i, j, k};
    double m[3][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, wanted[3] = {0};
    int used = 1 + (j >= 0) + (k >= 0);
    for (int row = 0; row < used; row++) {
        const ty_barrier *barrier = &p->barriers[active[row]];
        wanted[row] = shortfall(barrier, p->v);
        for (int column = 0; column < used; column++)
            if (column != row)
                m[row][column] = ty_vec3_dot(barrier->normal, p->barriers[active[column]].push);
    }
    ty_vec3 rows[3];
    for (int row = 0; row < 3; row++) rows[row] = (ty_vec3){m[row][0], m[row][1], m[row][2]};
    double determinant = ty_vec3_dot(rows[0], ty_vec3_cross(rows[1], rows[2]));
    if (fabs(determinant) < 1e-10) return false;
    ty_vec3 amounts = TY_ZERO, v = p->v;
    for (int row = 0; row < used; row++)
        amounts = ty_vec3_add_scaled(amounts, ty_vec3_cross(rows[(row + 1) % 3], rows[(row + 2) % 3]),
                                     wanted[row] / determinant);
    for (int row = 0; row < used; row++) {
        if (ty_vec3_at(amounts, row) < -p->slack) return false;
        v = ty_vec3_add_scaled(v, p->barriers[active[row]].push, ty_vec3_at(amounts, row));
    }
    for (int n = 0; n < p->count; n++)
        if (shortfall(&p->barriers[n], v) > p->slack) return false;
    *out = v;
    return true;
}

/* False, leaving v alone, if the barriers leave no way out. */
bool ty_slide(const ty_world *world, const ty_body *body, const ty_barrier *barriers, int count, ty_vec3 *v) {
    problem p = {barriers, count, *v, 1e-12 * (fabs(v->x) + fabs(v->y) + fabs(v->z))};
    bool clear = true;
    for (int i = 0; i < count; i++) {
        p.v = ty_without_climbing(world, body, p.v, &barriers[i]);
        p.slack += 1e-12 * fabs(barriers[i].least);
    }
    for (int i = 0; i < count; i++) clear &= shortfall(&barriers[i], p.v) <= 0;
    if (clear) return *v = p.v, true;
    for (int i = 0; i < count; i++)
        if (shortfall(&barriers[i], p.v) > 0 && try_active(&p, i, -1, -1, v)) return true;
    for (int i = 0; i < count; i++)
        for (int j = 0; j < i; j++)
            if (try_active(&p, i, j, -1, v)) return true;
    for (int i = 0; i < count; i++)
        for (int j = 0; j < i; j++)
            for (int k = 0; k < j; k++)
                if (try_active(&p, i, j, k, v)) return true;
    return false;
}
