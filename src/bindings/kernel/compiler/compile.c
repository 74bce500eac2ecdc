#include "bindings/kernel/compiler/compile.h"

#include "bindings/kernel/array.h"
#include "bindings/kernel/compiler/compiler.h"

enum { MOST_MEGABYTES = 64 };

/* An arena whose pieces are userdata in a list, so an error, or the end of a mod, leaks nothing. */
typedef struct {
    ty_arena arena;
    ty_compiler *c;
    int list;
    size_t used;
    ty_version *version;
} lua_arena;

static void *more_from_lua(ty_arena *arena, size_t bytes) {
    lua_arena *from = (lua_arena *)arena;
    lua_State *L = from->c->L;
    if ((from->used += bytes) > (size_t)MOST_MEGABYTES << 20)
        ty_refuse_kernel(from->c, "the kernel takes over %d MiB to compile; use fewer rounds in its loops",
                         MOST_MEGABYTES);
    void *piece = lua_newuserdatauv(L, bytes, 0);
    lua_rawseti(L, from->list, (lua_Integer)lua_rawlen(L, from->list) + 1);
    return piece;
}

static const void *make_executable(ty_arena *arena, const void *code, size_t bytes) {
    lua_arena *from = (lua_arena *)arena;
    lua_State *L = from->c->L;
    const ty_executable *pages = ty_push_executable(L, code, bytes);
    lua_rawseti(L, from->list, (lua_Integer)lua_rawlen(L, from->list) + 1);
    if (pages->code) from->version->pages[from->version->pages[0] != NULL] = pages;
    return pages->code;
}

typedef struct {
    ty_compiler c;
    const ty_signature *signature;
    ty_version *version;
    TY_LIST(ty_kernel_output) outputs;
} job;

static ty_symbol *element_of(ty_compiler *c, int array, ty_array_kind kind) {
    ty_term lanes[4] = {0};
    for (int i = 0; i < ty_array_width(kind); i++) lanes[i] = ty_graph_stream(&c->graph, array, i);
    return kind == TY_ARRAY_NUMBER ? ty_float_symbol(c, lanes[0])
                                   : ty_math_symbol(c, ty_element_kind(kind), lanes);
}

static ty_symbols arguments_of(ty_compiler *c, const ty_signature *signature) {
    ty_symbols arguments = ty_new_symbols(c, signature->count - signature->destinations);
    for (int i = signature->destinations; i < signature->count; i++) {
        int array = signature->arrays[i];
        arguments.items[i - signature->destinations] =
            array == TY_NOT_AN_ARRAY ? ty_setting_symbol(c, TY_FROM_ARGUMENT, NULL, TY_FIRST_ARGUMENT + i)
                                     : element_of(c, array, signature->kinds[array]);
    }
    return arguments;
}

static void add_output(job *j, ty_term term, int array, int lane) {
    ty_term stream = ty_graph_stream(&j->c.graph, array, lane);
    *TY_NEW_ITEM(j->c.arena, j->outputs) = (ty_kernel_output){term, stream};
}

static const ty_symbol *first_alternative(const ty_symbol *symbol) {
    while (symbol->is == TY_IS_CHOICE) symbol = symbol->choice.then;
    return symbol;
}

static ty_array_kind kind_of_result(ty_compiler *c, const ty_symbol *result, int i) {
    if (result->is == TY_IS_NUMBER) return TY_ARRAY_NUMBER;
    for (ty_array_kind kind = TY_ARRAY_VEC2; result->is == TY_IS_MATH && kind <= TY_ARRAY_QUAT; kind++)
        if (result->math.kind == ty_element_kind(kind)) return kind;
    if (result->is == TY_IS_CHOICE)
        ty_refuse_kernel(
            c,
            "result #%d of the kernel is %s for some elements and %s for others; return one type from "
            "every branch",
            i + 1, ty_symbol_type(c, first_alternative(result->choice.then)),
            ty_symbol_type(c, first_alternative(result->choice.otherwise)));
    ty_refuse_kernel(
        c, "result #%d of the kernel is %s, which no array holds; return a number, a vector or a quat%s",
        i + 1, ty_symbol_type(c, result), result->is == TY_IS_BOOLEAN ? ", as in x < 0 and 1 or 0" : "");
}

static int array_for_result(job *j, int i, ty_array_kind kind) {
    const ty_signature *signature = j->signature;
    if (signature->use == TY_TO_NEW_ARRAYS) return signature->array_count + i;
    int places = signature->use == TY_TO_DESTINATIONS ? signature->destinations : signature->count;
    int array = i < places ? signature->arrays[i] : TY_NOT_AN_ARRAY;
    if (array == TY_NOT_AN_ARRAY)
        ty_refuse_kernel(&j->c, "result #%d of the kernel has no array to go to; %s", i + 1,
                         signature->destinations
                             ? "give a list with one for each result"
                             : "results overwrite the leading arguments, so pass those arrays first");
    if (signature->kinds[array] != kind)
        ty_refuse_kernel(
            &j->c, "result #%d of the kernel is a %s, but its array holds %s; use kernel:map for a new array",
            i + 1, TY_ARRAY_KIND_NAMES[kind], TY_ARRAY_KIND_NAMES[signature->kinds[array]]);
    const uint8_t *earlier = memchr(signature->arrays, array, (size_t)i);
    if (earlier)
        ty_refuse_kernel(&j->c, "results #%d and #%d of the kernel would go to the same array; pass a copy",
                         (int)(earlier - signature->arrays) + 1, i + 1);
    return array;
}

static void add_results(job *j, ty_symbols results) {
    ty_compiler *c = &j->c;
    if (results.count == 0)
        ty_refuse_kernel(c, "the kernel returns nothing; return the new value of each element");
    if (results.count > TY_MOST_ARGUMENTS)
        ty_refuse_kernel(c, "a kernel has at most %d results", TY_MOST_ARGUMENTS);
    if (results.count < j->signature->destinations)
        ty_refuse_kernel(c, "the kernel has %d results for %d arrays", results.count,
                         j->signature->destinations);
    for (int i = 0; i < results.count; i++) {
        const ty_symbol *result = ty_resolve(c, results.items[i]);
        ty_array_kind kind = kind_of_result(c, result, i);
        int array = array_for_result(j, i, kind);
        for (int lane = 0; lane < ty_array_width(kind); lane++)
            add_output(j, kind == TY_ARRAY_NUMBER ? result->number.real : result->math.lanes[lane], array,
                       lane);
        j->version->result_kinds[j->version->result_count++] = kind;
    }
}

/* A number counts as true in Lua, which a predicate can hardly mean. */
static void add_answer(job *j, ty_symbols results) {
    ty_compiler *c = &j->c;
    ty_symbol *answer = ty_resolve(c, ty_symbol_at(c, results, 0));
    if (answer->is != TY_IS_BOOLEAN && answer->is != TY_IS_CHOICE &&
        (answer->is != TY_IS_NIL || !results.count))
        ty_refuse_kernel(c, "the kernel must return true or false here, not %s; compare, as in life <= 0",
                         results.count ? ty_symbol_type(c, answer) : "nothing");
    add_output(j, ty_truth_of(c, answer), TY_ANSWERS, 0);
}

/* Errors about the results are given at the function's first line. */
static void compile_function(job *j) {
    ty_compiler *c = &j->c;
    ty_symbol *function = ty_setting_symbol(c, TY_FROM_ARGUMENT, NULL, TY_FUNCTION_PLACE);
    ty_symbols results = ty_call_symbol(c, function, arguments_of(c, j->signature));
    const ty_prototype *prototype = ty_prototype_of(c, function);
    ty_frame heading = {prototype, .pc = -1};
    c->frame = prototype ? &heading : NULL;
    if (results.count >= 0) (j->signature->use == TY_TO_ANSWERS ? add_answer : add_results)(j, results);
    c->frame = NULL;
}

static int push_table(lua_State *L) { return lua_newtable(L), lua_gettop(L); }

/* What it works with is garbage when it returns. */
static ty_kernel *build_one(job *j, ty_arena *keep, const ty_kernel_output *outputs, size_t count) {
    lua_arena scratch = {{.more = more_from_lua}, &j->c, .list = push_table(j->c.L)};
    ty_graph graph = j->c.graph;
    graph.arena = &scratch.arena;
    ty_kernel *kernel = ty_kernel_build(keep, &graph, outputs, count, j->signature->level);
    return lua_pop(j->c.L, 1), kernel;
}

static void build(job *j, ty_arena *keep) {
    ty_compiler *c = &j->c;
    ty_version *version = j->version;
    ty_kernel_output fault = {c->fault, ty_graph_stream(&c->graph, TY_ANSWERS, 0)};
    version->work = build_one(j, keep, j->outputs.items, j->outputs.count);
    if (c->fault != TY_ZERO_TERM) version->check = build_one(j, keep, &fault, 1);

    size_t bytes = c->settings.count * sizeof(ty_setting);
    version->signature = *j->signature;
    version->settings = memcpy(ty_arena_take(keep, bytes), c->settings.items, bytes);
    version->setting_count = (int)c->settings.count;
    version->inputs = TY_TAKE(keep, double, c->graph.input_count + TY_MOST_INPUTS);
    for (size_t i = 0; i < c->settings.count; i++)
        version->reads_userdata |= c->settings.items[i].shape == LUA_TUSERDATA;
}

/* Takes the job in place of the kernel, and then the same stack. Returns what is kept. */
static int attempt(lua_State *L) {
    job *j = lua_touserdata(L, 1);
    ty_compiler *c = &j->c;
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    c->L = L;
    c->work = push_table(L);
    c->kept_places = push_table(L);
    c->kept = push_table(L);
    c->pinned = lua_newthread(L);
    ty_keep_value(c);
    lua_arena work = {{.more = more_from_lua}, c, .list = c->work};
    lua_arena keep = {{.more = more_from_lua}, c, .list = c->kept};
    c->arena = &work.arena;
    ty_graph_start(&c->graph, c->arena);
    c->inlines = j->signature->level != TY_CPU_BASE && ty_system_runs_code();
    if (c->inlines) keep.arena.make_executable = make_executable;
    j->version = keep.version = TY_TAKE(&keep.arena, ty_version, 1);
    compile_function(j);
    build(j, &keep.arena);

    /* Reloading replaces a function wherever it finds one, and on an idle thread it looks only at the top. */
    lua_pushnil(c->pinned);
    return lua_pushvalue(L, c->kept), 1;
}

static int try_job(lua_State *L, job *j) {
    int count = TY_FIRST_ARGUMENT + j->signature->count - 1;
    luaL_checkstack(L, count + 1, NULL);
    lua_pushcfunction(L, attempt);
    lua_pushlightuserdata(L, j);
    for (int i = TY_FUNCTION_PLACE; i <= count; i++) lua_pushvalue(L, i);
    return lua_pcall(L, count, 1, 0);
}

/* At first both sides of a branch on a setting are compiled, so that the version lasts whatever its value.
 * If that is refused, as `if DEBUG then print(x) end` is, only the side that is taken now. */
ty_version *ty_compile_kernel(lua_State *L, const ty_signature *signature) {
    job j = {.signature = signature};
    int status = try_job(L, &j);
    if (status == LUA_ERRRUN && j.c.met_uniform_branch) {
        lua_pop(L, 1);
        j = (job){.c.pins_branches = true, .signature = signature};
        status = try_job(L, &j);
    }
    if (status != LUA_OK) lua_error(L);
    return j.version;
}
