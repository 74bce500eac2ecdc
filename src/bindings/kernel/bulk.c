/* The methods of an array that reduce it, or fill it by a rule. */
#include "core/kernel/bulk.h"
#include "bindings/kernel/elements.h"
#include "bindings/math/math.h"

static int self(lua_State *L) { return lua_settop(L, 1), 1; }

static int array_sum(lua_State *L) {
    const ty_array *array = ty_check_array(L, 1);
    double sum[4];
    ty_array_sum(array, sum);
    return ty_push_element(L, array->kind, sum);
}

static void mean_of(const ty_array *array, double *mean) {
    ty_array_sum(array, mean);
    for (int c = 0; c < ty_array_width(array->kind); c++) mean[c] /= (double)array->count;
}

static int reduce(lua_State *L, void (*reduction)(const ty_array *, double *)) {
    const ty_array *array = ty_check_array(L, 1);
    double result[4];
    if (array->count == 0) return lua_pushnil(L), 1;
    reduction(array, result);
    return ty_push_element(L, array->kind, result);
}

static int array_mean(lua_State *L) { return reduce(L, mean_of); }
static int array_min(lua_State *L) { return reduce(L, ty_array_min); }
static int array_max(lua_State *L) { return reduce(L, ty_array_max); }

/* An element, or a number for all its components. */
static void check_finite_element(lua_State *L, int index, ty_array_kind kind, double otherwise,
                                 double element[4]) {
    if (lua_isnoneornil(L, index) || lua_type(L, index) == LUA_TNUMBER)
        element[0] = element[1] = element[2] = element[3] = ty_opt_finite(L, index, otherwise);
    else
        ty_check_element(L, index, kind, element);
    for (int c = 0; c < ty_array_width(kind); c++)
        if (!isfinite(element[c])) ty_arg_error(L, index, "finite vector");
}

static int array_sequence(lua_State *L) {
    const ty_array *array = ty_check_array(L, 1);
    double start[4], step[4];
    check_finite_element(L, 2, array->kind, 1, start);
    check_finite_element(L, 3, array->kind, 1, step);
    ty_array_sequence(array, start, step);
    return self(L);
}

static int array_random(lua_State *L) {
    const ty_array *array = ty_check_array(L, 1);
    ty_rng *rng = ty_check_rng(L, 2);
    double low[4], high[4];
    if (array->kind == TY_ARRAY_QUAT && !lua_isnoneornil(L, 3)) ty_arg_error(L, 3, "no bounds for rotations");
    if (!lua_isnoneornil(L, 3) && lua_isnoneornil(L, 4)) ty_arg_error(L, 4, "upper bound");
    check_finite_element(L, 3, array->kind, 0, low);
    check_finite_element(L, 4, array->kind, 1, high);
    ty_array_random(array, rng, low, high);
    return self(L);
}

static int array_random_directions(lua_State *L) {
    const ty_array *array = ty_check_point_array(L, 1);
    ty_rng *rng = ty_check_rng(L, 2);
    double shortest = ty_opt_finite(L, 3, 1);
    ty_array_random_directions(array, rng, shortest, ty_opt_finite(L, 4, shortest));
    return self(L);
}

/* Both calls take the array, another of its kind, and indices. */
static const ty_array *check_others(lua_State *L, const ty_array *array, const ty_array **indices) {
    const ty_array *other = ty_check_array_of(L, 2, array->kind);
    *indices = ty_check_array_of(L, 3, TY_ARRAY_NUMBER);
    if (array == other || array == *indices) ty_fail(L, "the array cannot be an argument too; pass a copy");
    return other;
}

static void check_indices(lua_State *L, const ty_array *indices, size_t limit) {
    size_t bad = ty_array_bad_index(indices, limit);
    if (bad < indices->count)
        ty_fail(L, "index #%d is %f, which is not a whole number from 1 to %d", (int)bad + 1,
                indices->data[bad], (int)limit);
}

static int array_gather(lua_State *L) {
    ty_array *array = ty_check_array(L, 1);
    const ty_array *indices, *source = check_others(L, array, &indices);
    size_t before = array->count;
    if (indices->count > before) ty_set_array_length(L, 1, array, indices->count);
    if (indices->count > array->count) ty_fail(L, "the indices changed during the call");
    array->count = before;
    check_indices(L, indices, source->count);
    array->count = indices->count;
    ty_array_gather(array, source, indices);
    return self(L);
}

static int array_scatter_add(lua_State *L) {
    const ty_array *array = ty_check_array(L, 1), *indices, *values = check_others(L, array, &indices);
    if (values->count != indices->count)
        ty_fail(L, "there are %d values for %d indices", (int)values->count, (int)indices->count);
    check_indices(L, indices, array->count);
    ty_array_scatter_add(array, values, indices);
    return self(L);
}

const luaL_Reg TY_ARRAY_BULK_METHODS[] = {
    {"sum", array_sum},
    {"mean", array_mean},
    {"min", array_min},
    {"max", array_max},
    {"sequence", array_sequence},
    {"random", array_random},
    {"random_directions", array_random_directions},
    {"gather", array_gather},
    {"scatter_add", array_scatter_add},
    {0},
};
