/* Settles the velocities of bodies in contact, by sequential impulses that start from those of the last step.
 * Overlap is undone through `travel` alone, so it never turns into speed. */
#include <string.h>

#include "core/physics/internal.h"

enum { VELOCITY_PASSES = 8, TRAVEL_PASSES = 3 };

#define SLOP 0.002   /* of the girth: an overlap this shallow is left alone */
#define RECOVERY 0.4 /* the share of an overlap that a step undoes */
#define HEAP_FRICTION 0.2
#define UPRIGHT 0.95 /* a contact that rises this steeply is part of a stack */

static void join(ty_world *world, ty_body *body) {
    if (body->flags & TY_IN_SOLVER) return;
    body->flags |= TY_IN_SOLVER;
    world->solving.items[world->solving.count++] = ty_slot(world, body);
    body->travel = body->velocity; /* kept there to tell afterwards what the contacts did */
}

/* All but the pushes. It is written in place: copying a row that was just made stalls the processor. */
static inline void start_row(ty_world *world, const ty_contact *contact, ty_row *row) {
    const ty_pair *pair = &world->pairs.items[contact->pair];
    ty_body *a = row->a = ty_pair_body(world, pair, 0), *b = row->b = ty_pair_body(world, pair, 1);
    row->normal = contact->normal;
    row->least = -ty_max(contact->gap, 0) / world->dt;
    row->impulse = pair->impulse;
    row->gap = contact->gap;
    row->pair = contact->pair;
    bool may_report = !(pair->flags & TY_TOUCHING) || a->ground == TY_NONE || b->ground == TY_NONE;
    row->approach = may_report ? (float)ty_approach(world, a, b, contact->normal) : 0;
}

static void add_fixed_row(ty_world *world, const ty_contact *contact) {
    ty_row row;
    start_row(world, contact, &row);
    if (ty_is_ledge(world, row.a, row.b, row.normal, 0)) row.normal = ty_up(world, row.a);
    ty_barrier barrier;
    row.least += ty_vec3_dot(row.b->velocity, row.normal);
    if (!ty_make_barrier(world, row.a, row.normal, row.least, &barrier)) return;
    row.push_a = barrier.push, row.push_b = TY_ZERO;
    size_t index = world->fixed_rows.count;
    if (!TY_APPEND(world, world->fixed_rows, row)) return;
    join(world, row.a);
    row.a->velocity = ty_without_climbing(world, row.a, row.a->velocity, &barrier);
    ty_row *rows = world->fixed_rows.items;
    if (index > 0 && rows[index - 1].pair == row.pair)
        rows[index].impulse = rows[index - 1].impulse =
            0; /* one impulse cannot start a mesh's several contacts */
    else
        world->pairs.items[row.pair].first_row = (uint32_t)index;
}

static void make_dynamic_row(ty_world *world, const ty_contact *contact, ty_row *row) {
    start_row(world, contact, row);
    join(world, row->a);
    join(world, row->b);
    ty_share_push(row->a, row->b, contact->normal, &row->push_a, &row->push_b);
}

static bool is_dynamic(const ty_world *world, const ty_contact *contact) {
    return ty_pair_body(world, &world->pairs.items[contact->pair], 1)->kind == TY_DYNAMIC;
}

/* Rows between dynamic bodies are put in order of height, by counting them into bands. */
static void make_rows(ty_world *world) {
    size_t count = 0;
    float low = INFINITY, high = -INFINITY;
    ty_contact *contacts = world->contacts.items;
    for (size_t i = 0; i < world->contacts.count; i++) {
        if (!is_dynamic(world, &contacts[i])) {
            add_fixed_row(world, &contacts[i]);
            continue;
        }
        low = contacts[i].height < low ? contacts[i].height : low;
        high = contacts[i].height > high ? contacts[i].height : high;
        contacts[count++] = contacts[i];
    }
    size_t bands = count < 256 ? 1024 : 4 * count;
    if (count == 0) return;
    if (!TY_RESERVE(world->rows, count) || !TY_RESERVE(world->found, bands + 2)) {
        world->failed = true;
        return;
    }
    uint32_t *starts = memset(world->found.items, 0, (bands + 2) * sizeof *starts);
    double scale = high > low ? (double)bands / ((double)high - low) : 0;
    for (size_t i = 0; i < count; i++) starts[(size_t)(((double)contacts[i].height - low) * scale) + 1]++;
    for (size_t band = 1; band <= bands; band++) starts[band] += starts[band - 1];
    for (size_t i = 0; i < count; i++) {
        size_t band = (size_t)(((double)contacts[i].height - low) * scale);
        make_dynamic_row(world, &contacts[i], &world->rows.items[starts[band]++]);
    }
    world->rows.count = count;
}

#define EACH_ROW(list, row)                                                                                  \
    for (ty_row *row = (list).items, *end = (list).count ? row + (list).count : row; row != end; row++)

static inline void push_both(const ty_row *row, ty_vec3 *a, ty_vec3 *b, double amount) {
    *a = ty_vec3_add_scaled(*a, row->push_a, amount);
    *b = ty_vec3_add_scaled(*b, row->push_b, amount);
}

static inline double add_impulse(ty_row *row, double speed) {
    double amount = ty_max(row->least - speed, -row->impulse);
    row->impulse += amount;
    return amount;
}

static void solve_fixed_rows(ty_world *world) {
    EACH_ROW(world->fixed_rows, row) {
        ty_vec3 *v = &row->a->velocity;
        *v = ty_vec3_add_scaled(*v, row->push_a, add_impulse(row, ty_vec3_dot(*v, row->normal)));
    }
}

/* Round bodies in a heap would go on slipping past each other for minutes, and squeeze the small ones out
 * like pips. A little friction, where all that touch have ground drag, lets a heap come to rest. */
static void rub(ty_world *world) {
    if (ty_vec3_is_zero(world->up)) return;
    EACH_ROW(world->rows, row) {
        ty_body *a = row->a, *b = row->b;
        if (row->impulse == 0 || !(a->flags & b->flags & TY_CROWDED) ||
            a->rounded.radius + b->rounded.radius == 0)
            continue;
        if (a->traits->ground_drag == 0 || b->traits->ground_drag == 0) continue;
        ty_vec3 slip =
            ty_unlocked(a, ty_unlocked(b, ty_level_part(ty_vec3_sub(a->velocity, b->velocity), row->normal)));
        double share = ty_min(1, HEAP_FRICTION * row->impulse / sqrt(ty_vec3_length_squared(slip))) /
                       (a->mass + b->mass);
        a->velocity = ty_vec3_add_scaled(a->velocity, slip, -share * b->mass);
        b->velocity = ty_vec3_add_scaled(b->velocity, slip, share * a->mass);
    }
}

static void solve_velocities(ty_world *world) {
    EACH_ROW(world->fixed_rows, row)
    row->a->velocity = ty_vec3_add_scaled(row->a->velocity, row->push_a, row->impulse);
    EACH_ROW(world->rows, row) push_both(row, &row->a->velocity, &row->b->velocity, row->impulse);
    solve_fixed_rows(world);
    for (int pass = 0; pass < (world->rows.count ? VELOCITY_PASSES : 2); pass++) {
        if (pass == VELOCITY_PASSES - 2) rub(world);
        EACH_ROW(world->rows, row) {
            ty_vec3 *a = &row->a->velocity, *b = &row->b->velocity;
            push_both(row, a, b, add_impulse(row, ty_vec3_dot(ty_vec3_sub(*a, *b), row->normal)));
        }
        solve_fixed_rows(world);
    }
}

static bool opposes(ty_vec3 change, ty_vec3 acceleration, double dt) {
    return ty_vec3_dot(change, acceleration) < -1e-4 * dt * ty_vec3_length_squared(acceleration);
}

/* A body goes straight while contacts hold it against gravity or a force, and otherwise keeps its curve. */
static void choose_travel(const ty_world *world, ty_body *body) {
    ty_vec3 change = ty_vec3_sub(body->velocity, body->travel);
    if (opposes(change, ty_weight_of(world, body), world->dt)) body->flags &= ~TY_FALLING;
    if ((body->flags & TY_FORCED) && opposes(change, ty_thrust_of(body), world->dt))
        body->flags &= ~TY_FORCED;
    body->travel = ty_vec3_add_scaled(body->velocity, ty_curve_of(world, body), -world->dt / 2);
    body->changes++;
}

static void record_fixed(ty_world *world, const ty_row *row) {
    ty_pair *pair = &world->pairs.items[row->pair];
    pair->impulse = (float)row->impulse;
    if (row->impulse <= 1e-12) return;
    ty_begin_touch(world, pair, row->a, row->normal, row->approach);
    if (ty_vec3_dot(row->normal, world->up) > 0.3) row->a->flags |= TY_BRACED;
    if (ty_is_walkable(world, row->a, row->normal))
        ty_stand(world, row->a, row->b, row->normal, row->approach);
}

static void try_standing(ty_world *world, const ty_row *row, ty_body *body, const ty_body *ground,
                         ty_vec3 normal) {
    if (body->flags & TY_SUPPORTED) return;
    if ((row->impulse > 1e-12 || (ty_is_grounded(body) && row->gap <= TY_TOUCH)) &&
        ty_is_walkable(world, body, normal))
        ty_stand(world, body, ground, normal, row->approach);
}

static void lean(ty_body *body, bool loaded) {
    body->flags |= (body->flags & TY_LEANING ? TY_HEMMED_IN : TY_LEANING) | (loaded ? TY_PRESSED : 0);
}

static void record_dynamic(ty_world *world, const ty_row *row) {
    ty_pair *pair = &world->pairs.items[row->pair];
    pair->impulse = (float)row->impulse;
    if (row->impulse <= 1e-12 && row->gap >= -2 * SLOP * ty_pair_girth(row->a, row->b) &&
        !(pair->flags & TY_TOUCHING))
        return;
    ty_begin_touch(world, pair, row->a, row->normal, row->approach);
    lean(row->a, row->impulse > 1e-12);
    lean(row->b, row->impulse > 1e-12);
    try_standing(world, row, row->a, row->b, row->normal);
    try_standing(world, row, row->b, row->a, ty_vec3_negate(row->normal));
}

/* In a stack that stands on something firm, only the upper body gives way from here on. That keeps it from
 * sinking, however tall it is and whatever the masses. */
static void brace(const ty_world *world, ty_row *row) {
    double rise = ty_vec3_dot(row->normal, world->up);
    ty_body *upper = rise > 0 ? row->a : row->b, *lower = rise > 0 ? row->b : row->a;
    if (fabs(rise) < UPRIGHT || row->impulse <= 1e-12 || !(lower->flags & TY_BRACED)) return;
    ty_vec3 push = ty_unlocked(upper, row->normal);
    double along = ty_vec3_dot(push, row->normal);
    if (along < 0.5) return;
    upper->flags |= TY_BRACED;
    row->push_a = rise > 0 ? ty_vec3_divide(push, along) : TY_ZERO;
    row->push_b = rise > 0 ? TY_ZERO : ty_vec3_divide(push, -along);
}

/* The gaps that the impulses allowed for are closed by the end of the step. */
static void stop_approaches(ty_world *world) {
    EACH_ROW(world->rows, row) {
        if (row->impulse <= 1e-12) continue;
        ty_vec3 *a = &row->a->velocity, *b = &row->b->velocity;
        push_both(row, a, b, ty_max(ty_vec3_dot(ty_vec3_sub(*b, *a), row->normal), 0));
    }
    EACH_ROW(world->fixed_rows, row) {
        ty_vec3 *v = &row->a->velocity;
        double approach = ty_vec3_dot(ty_vec3_sub(row->b->velocity, *v), row->normal);
        if (row->impulse > 1e-12 && approach > 0) *v = ty_vec3_add_scaled(*v, row->push_a, approach);
    }
}

static void solve_travel(ty_world *world) {
    EACH_ROW(world->rows, row) {
        double girth = ty_pair_girth(row->a, row->b);
        if (row->gap < 0) row->least = ty_clamp(-row->gap - SLOP * girth, 0, girth) * RECOVERY / world->dt;
    }
    EACH_ROW(world->fixed_rows, row) {
        if (row->gap < 0 && row->gap >= -8 * TY_TOUCH) row->least -= row->gap / world->dt;
    }
    for (int pass = 0; pass < (world->rows.count ? TRAVEL_PASSES : 1); pass++) {
        EACH_ROW(world->rows, row) {
            ty_vec3 *a = &row->a->travel, *b = &row->b->travel;
            push_both(row, a, b, ty_max(row->least - ty_vec3_dot(ty_vec3_sub(*a, *b), row->normal), 0));
        }
        EACH_ROW(world->fixed_rows, row) {
            ty_vec3 *v = &row->a->travel;
            *v = ty_vec3_add_scaled(*v, row->push_a, ty_max(row->least - ty_vec3_dot(*v, row->normal), 0));
        }
    }
}

/* Ends the contacts that this step opens, except for a body that only follows its ground downhill. */
static void note_parting(ty_world *world, const ty_row *row) {
    ty_pair *pair = &world->pairs.items[row->pair];
    if (row->impulse > 0 || !(pair->flags & TY_TOUCHING)) return;
    double speed = ty_vec3_dot(ty_vec3_sub(row->a->travel, row->b->travel), row->normal);
    if (row->gap + speed * world->dt <= TY_MARGIN * ty_pair_girth(row->a, row->b) + TY_TOUCH) return;
    if (row->b->kind != TY_DYNAMIC && ty_is_grounded(row->a) &&
        (row->a->ground == pair->bodies[1] || row->b->shape == TY_MESH))
        return;
    ty_end_touch(world, pair, row->normal, speed);
}

void ty_solve(ty_world *world) {
    world->rows.count = world->fixed_rows.count = world->solving.count = 0;
    if (world->contacts.count == 0) return;
    make_rows(world);
    solve_velocities(world);
    for (size_t i = 0; i < world->solving.count; i++)
        choose_travel(world, &world->bodies.items[world->solving.items[i]]);
    EACH_ROW(world->fixed_rows, row) record_fixed(world, row);
    EACH_ROW(world->rows, row) record_dynamic(world, row), brace(world, row);
    stop_approaches(world);
    solve_travel(world);
    EACH_ROW(world->fixed_rows, row) note_parting(world, row);
    EACH_ROW(world->rows, row) note_parting(world, row);
    for (size_t i = 0; i < world->solving.count; i++) {
        ty_body *body = &world->bodies.items[world->solving.items[i]];
        if (body->flags & TY_FROZEN) body->travel = TY_ZERO;
        ty_cover_path(world, body);
    }
}
