#include "bindings/kernel/kernel.h"

#include <stdlib.h>

#include "bindings/context.h"
#include "bindings/kernel/elements.h"
#include "bindings/kernel/versions.h"
#include "bindings/object.h"
#include "core/kernel/answers.h"

static const ty_class KERNEL;

/* One call of a method. The stack is as compile.h has it, followed by what ty_push_version pushes. */
typedef struct {
    ty_kernel_object *kernel;
    ty_signature signature;
    ty_array *arrays[2 * TY_MOST_ARGUMENTS]; /* the distinct ones, and then any new ones */
    ty_version *version;
    int kept;
    unsigned number;
    size_t length;
} call;

static uint8_t number_array(call *k, ty_array *array) {
    uint8_t number = 0;
    while (number < k->signature.array_count && k->arrays[number] != array) number++;
    k->arrays[number] = array;
    k->signature.kinds[number] = array->kind;
    k->signature.array_count += number == k->signature.array_count;
    return number;
}

static void read_arguments(lua_State *L, call *k) {
    int count = lua_gettop(L) - TY_FIRST_ARGUMENT + 1;
    if (count > TY_MOST_ARGUMENTS) ty_fail(L, "a kernel takes at most %d arguments", TY_MOST_ARGUMENTS);
    k->signature.count = (uint8_t)count;
    for (int i = 0; i < count; i++) {
        ty_array *array = ty_test_array(L, TY_FIRST_ARGUMENT + i);
        if (!array && i < k->signature.destinations)
            ty_fail(L, "results go to an array, not to %s", ty_describe(L, TY_FIRST_ARGUMENT + i));
        k->signature.arrays[i] = array ? number_array(k, array) : TY_NOT_AN_ARRAY;
    }
    if (k->signature.array_count == 0) ty_fail(L, "at least one argument must be an array");
}

static size_t check_length(lua_State *L, const call *k) {
    for (int i = 1; i < k->signature.array_count; i++)
        if (k->arrays[i]->count != k->arrays[0]->count)
            ty_fail(L, "the arrays must have one length, not %d and %d", (int)k->arrays[0]->count,
                    (int)k->arrays[i]->count);
    return k->arrays[0]->count;
}

/* After anything that can run a script: a metamethod, or a finalizer when memory is taken. */
static void check_undisturbed(lua_State *L, const call *k) {
    if (k->kernel->calls != k->number || check_length(L, k) != k->length)
        ty_fail(L, "a metamethod or finalizer used the kernel or resized its arrays during the call");
}

/* A plain loop would see the elements that it had already written. */
static void refuse_reading_results(lua_State *L, const call *k) {
    for (int i = 0; i < k->version->setting_count; i++)
        for (int result = 0; result < k->version->result_count; result++)
            if (lua_touserdata(L, k->kept + 1 + i) == k->arrays[k->signature.arrays[result]])
                ty_fail(L, "the kernel looks into an array that it also writes; let it look into a copy");
}

static void start_call(lua_State *L, call *k, ty_kernel_use use, int destinations) {
    k->kernel = ty_check_object(L, TY_KERNEL_PLACE, &KERNEL);
    k->number = ++k->kernel->calls;
    k->signature = (ty_signature){.use = use, .level = k->kernel->level, .destinations = destinations};
    lua_getiuservalue(L, TY_KERNEL_PLACE, TY_KERNEL_FUNCTION);
    lua_insert(L, TY_FUNCTION_PLACE);
    read_arguments(L, k);
    k->length = check_length(L, k);
    k->kept = lua_gettop(L) + 1;
    k->version = ty_push_version(L, k->kernel, &k->signature);
    check_undisturbed(L, k);
    if (k->version->reads_userdata && (use == TY_TO_ARGUMENTS || use == TY_TO_DESTINATIONS))
        refuse_reading_results(L, k);
}

/* The function itself gives the error, when called on the element. If it does not, the limit is the kernel's.
 */
static _Noreturn void raise_fault(lua_State *L, const call *k, size_t place, int message) {
    int count = k->signature.count - k->signature.destinations;
    luaL_checkstack(L, count + LUA_MINSTACK, NULL);
    lua_pushvalue(L, TY_FUNCTION_PLACE);
    for (int i = k->signature.destinations; i < k->signature.count; i++) {
        if (k->signature.arrays[i] == TY_NOT_AN_ARRAY)
            lua_pushvalue(L, TY_FIRST_ARGUMENT + i);
        else
            ty_push_element_at(L, k->arrays[k->signature.arrays[i]], place);
    }
    if (lua_pcall(L, count, 0, 0) == LUA_OK) lua_rawgeti(L, k->kept, message);
    if (lua_type(L, -1) == LUA_TSTRING)
        lua_pushfstring(L, "%s (element %d)", lua_tostring(L, -1), (int)place + 1);
    lua_error(L);
    abort(); /* not reached */
}

/* Nothing is written unless every element gets through. Until end_work, a mod can be stopped at any point. */
static void begin_work(lua_State *L, const call *k) {
    k->kernel->context->interruptible = true;
    double message = 0;
    size_t place =
        k->version->check ? ty_kernel_find(k->version->check, k->arrays, k->length, &message) : k->length;
    if (place == k->length) return;
    k->kernel->context->interruptible = false;
    raise_fault(L, k, place, (int)message);
}

static void end_work(const call *k) { k->kernel->context->interruptible = false; }

static int run(lua_State *L, const call *k) {
    begin_work(L, k);
    ty_kernel_run(k->version->work, k->arrays, 0, k->length, NULL);
    end_work(k);
    return k->version->result_count;
}

/* Returns the arrays that were written, which lead the arguments. */
static int write_to_leading(lua_State *L, ty_kernel_use use, int destinations) {
    call k;
    start_call(L, &k, use, destinations);
    int count = run(L, &k);
    return lua_settop(L, TY_FIRST_ARGUMENT + count - 1), count;
}

static int kernel_apply(lua_State *L) { return write_to_leading(L, TY_TO_ARGUMENTS, 0); }

static int kernel_into(lua_State *L) {
    if (ty_test_array(L, 2)) return write_to_leading(L, TY_TO_DESTINATIONS, 1);
    size_t count = lua_istable(L, 2) ? lua_rawlen(L, 2) : 0;
    if (count < 1 || count > TY_MOST_ARGUMENTS) ty_arg_error(L, 2, "array or list of arrays");
    luaL_checkstack(L, (int)count + LUA_MINSTACK, NULL);
    for (size_t i = 1; i <= count; i++) lua_rawgeti(L, 2, (lua_Integer)i);
    lua_remove(L, 2);
    lua_rotate(L, 2, (int)count);
    return write_to_leading(L, TY_TO_DESTINATIONS, (int)count);
}

static int kernel_map(lua_State *L) {
    call k;
    start_call(L, &k, TY_TO_NEW_ARRAYS, 0);
    luaL_checkstack(L, k.version->result_count + LUA_MINSTACK, NULL);
    for (int i = 0; i < k.version->result_count; i++)
        k.arrays[k.signature.array_count + i] = ty_push_array(L, k.version->result_kinds[i], k.length);
    check_undisturbed(L, &k);
    return run(L, &k);
}

/* A kernel that raises for every element has no answers, and is run only on empty arrays. */
static void start_asking(lua_State *L, call *k) {
    start_call(L, k, TY_TO_ANSWERS, 0);
    begin_work(L, k);
}

static int kernel_remove(lua_State *L) {
    call k;
    start_asking(L, &k);
    size_t removed = ty_kernel_remove(k.version->work, k.arrays, k.signature.array_count);
    return end_work(&k), ty_push_integer(L, (lua_Integer)removed);
}

static int kernel_count(lua_State *L) {
    call k;
    start_asking(L, &k);
    size_t count = ty_kernel_pick(k.version->work, k.arrays, k.length, NULL, 0);
    return end_work(&k), ty_push_integer(L, (lua_Integer)count);
}

static int kernel_find(lua_State *L) {
    call k;
    start_asking(L, &k);
    size_t place = ty_kernel_find(k.version->work, k.arrays, k.length, &(double){0});
    end_work(&k);
    return place < k.length ? ty_push_integer(L, (lua_Integer)place + 1) : (lua_pushnil(L), 1);
}

static int kernel_find_all(lua_State *L) {
    call k;
    start_asking(L, &k);
    size_t count = ty_kernel_pick(k.version->work, k.arrays, k.length, NULL, 0);
    end_work(&k);
    uint32_t *places = lua_newuserdatauv(L, count * sizeof *places, 0);
    lua_createtable(L, (int)count, 0);
    check_undisturbed(L, &k);
    k.kernel->context->interruptible = true;
    size_t found = ty_kernel_pick(k.version->work, k.arrays, k.length, places, count);
    end_work(&k);
    for (size_t i = 0; i < count && i < found; i++) {
        lua_pushinteger(L, (lua_Integer)places[i] + 1);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

int ty_call_kernel_plainly(lua_State *L) {
    ty_check_object(L, 1, &KERNEL);
    lua_getiuservalue(L, 1, TY_KERNEL_FUNCTION);
    lua_replace(L, 1);
    lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
    return lua_gettop(L);
}

static const char *const LEVEL_NAMES[] = {"base", "avx2", "avx512", NULL};

static int get_instructions(lua_State *L) {
    const ty_kernel_object *kernel = ty_check_object(L, 1, &KERNEL);
    return ty_push_string(L, LEVEL_NAMES[kernel->level]);
}

static const ty_class KERNEL = {
    .name = "kernel",
    .size = sizeof(ty_kernel_object),
    .user_values = TY_KERNEL_FUNCTION + TY_KEPT_VERSIONS,
    .fields = (const ty_field[]){{"instructions", get_instructions, NULL}, {0}},
    .methods =
        (const luaL_Reg[]){
            {"apply", kernel_apply},
            {"map", kernel_map},
            {"into", kernel_into},
            {"remove", kernel_remove},
            {"count", kernel_count},
            {"find", kernel_find},
            {"find_all", kernel_find_all},
            {0},
        },
    .metamethods = (const luaL_Reg[]){{"__call", ty_call_kernel_plainly}, {0}},
};

static int kernel_new(lua_State *L) {
    lua_settop(L, 2);
    if (!lua_isfunction(L, 1) && (!lua_istable(L, 1) || luaL_getmetafield(L, 1, "__call") == LUA_TNIL))
        ty_arg_error(L, 1, "function");
    ty_check_options(L, 2, "tycho.kernel", (const char *const[]){"instructions", NULL});
    ty_cpu_level level = ty_cpu_best();
    if (ty_option(L, 2, "instructions"))
        level = (ty_cpu_level)ty_int_min(level, ty_check_choice(L, TY_OPTION, LEVEL_NAMES));
    ty_kernel_object *kernel = ty_new_object(L, &KERNEL);
    kernel->level = level;
    kernel->context = ty_context_of(L);
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, -2, TY_KERNEL_FUNCTION);
    return 1;
}

int ty_open_kernel(lua_State *L) {
    ty_learn_library(L);
    return lua_pushcfunction(L, kernel_new), 1;
}
