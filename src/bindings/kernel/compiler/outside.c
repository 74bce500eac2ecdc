#include "bindings/kernel/compiler/compiler.h"

enum { MOST_SETTINGS = 4096 };

static int append(lua_State *L, int table) {
    int place = (int)lua_rawlen(L, table) + 1;
    return lua_rawseti(L, table, place), place;
}

/* Pops a value into a list, unless the map from values to their places has it already. */
static int append_once(lua_State *L, int list, int places) {
    lua_pushvalue(L, -1);
    int place = lua_rawget(L, places) == LUA_TNIL ? 0 : (int)lua_tointeger(L, -1);
    lua_pop(L, 1);
    if (!place) {
        lua_pushvalue(L, -1);
        place = append(L, list);
        lua_pushinteger(L, place);
        lua_rawset(L, places);
        return place;
    }
    return lua_pop(L, 1), place;
}

int ty_keep_value(ty_compiler *c) { return append_once(c->L, c->kept, c->kept_places); }

/* Pops it. Equal strings have one anchor. Each other object has its own, as it may differ next time. */
static ty_symbol *object_symbol(ty_compiler *c, int setting) {
    int type = lua_type(c->L, -1);
    int anchor = type == LUA_TSTRING ? append_once(c->L, c->work, c->work) : append(c->L, c->work);
    return ty_new_symbol(c, (ty_symbol){TY_IS_OBJECT, .object = {type, anchor, setting}});
}

ty_symbol *ty_string_symbol(ty_compiler *c, const char *text, size_t size) {
    lua_pushlstring(c->L, text, size);
    return object_symbol(c, -1);
}

void ty_push_object(ty_compiler *c, const ty_symbol *object) {
    lua_rawgeti(c->L, c->work, object->object.anchor);
}

const char *ty_text_of(ty_compiler *c, const ty_symbol *string, size_t *size) {
    ty_push_object(c, string);
    const char *text = lua_tolstring(c->L, -1, size);
    return lua_pop(c->L, 1), text;
}

/* The value on top. It must outlive the kernel, or another could come to have its address. */
static void pin_top(ty_compiler *c, int setting) {
    if (c->settings.items[setting].identity) return;
    c->settings.items[setting].identity = lua_topointer(c->L, -1);
    if (!lua_checkstack(c->pinned, 2)) ty_error(c->L, "not enough memory");
    lua_pushvalue(c->L, -1);
    lua_xmove(c->L, c->pinned, 1);
}

void ty_pin_object(ty_compiler *c, const ty_symbol *object) {
    if (object->object.setting < 0) return;
    ty_push_object(c, object);
    pin_top(c, object->object.setting);
    lua_pop(c->L, 1);
}

static ty_symbol *input_symbol(ty_compiler *c, int shape, const double *inputs, int count) {
    ty_term terms[TY_MOST_INPUTS] = {0};
    for (int i = 0; i < count; i++) terms[i] = ty_graph_input(&c->graph, inputs[i]);
    switch (shape) {
    case LUA_TBOOLEAN: return ty_boolean_symbol(c, terms[0]);
    case LUA_TNUMBER: return ty_float_symbol(c, terms[0]);
    case TY_SHAPE_INTEGER: return ty_number_symbol(c, (ty_number){terms[0], TY_TRUE, terms[1], true, 0x1p63});
    case TY_SHAPE_SMALL_INTEGER:
        return ty_number_symbol(c, (ty_number){terms[0], TY_TRUE, terms[1], false, TY_SMALL_INTEGER});
    default: {
        ty_symbol *value = ty_math_symbol(c, (ty_kind)(shape - TY_SHAPE_MATH), terms);
        return value->math.address = terms[count - 1], value;
    }
    }
}

typedef struct {
    int shape, count;
    double inputs[TY_MOST_INPUTS];
    bool by_metamethod;
} sample;

/* Pushes the setting too. */
static sample read_sample(ty_compiler *c, const ty_setting *setting, int parent) {
    ty_reading reading = ty_push_setting(c->L, setting, parent, c->kept);
    if (reading == TY_READ_FAILED)
        ty_refuse_kernel(c, "%s", lua_isstring(c->L, -1) ? lua_tostring(c->L, -1) : "reading a field failed");
    sample taken = {.by_metamethod = reading == TY_READ_BY_METAMETHOD};
    double *end = taken.inputs;
    taken.shape = ty_take_inputs(c->L, &end);
    taken.count = (int)(end - taken.inputs);
    return taken;
}

/* A setting is read once a call, which is wrong for a metamethod that counts or draws random numbers. */
static void check_steady(ty_compiler *c, const ty_setting *setting, int parent, const sample *first) {
    sample second = read_sample(c, setting, parent);
    lua_pop(c->L, 1);
    bool steady = first->shape == second.shape;
    for (int i = 0; steady && i < first->count - (first->shape >= TY_SHAPE_MATH); i++)
        steady = ty_lane_bits(first->inputs[i]) == ty_lane_bits(second.inputs[i]);
    if (!steady)
        ty_refuse_kernel(
            c, "a kernel cannot read a field that changes each time it is read; read it before the call "
               "and pass it as an argument");
}

static ty_symbol *add_setting(ty_compiler *c, ty_setting setting, const ty_symbol *parent) {
    lua_State *L = c->L;
    int index = (int)c->settings.count, top = lua_gettop(L);
    if (index == MOST_SETTINGS)
        ty_refuse_kernel(c, "a kernel reads at most %d upvalues and fields; put the data in arrays",
                         MOST_SETTINGS);
    if (parent) ty_push_object(c, parent);
    sample taken = read_sample(c, &setting, top + 1);
    if (taken.by_metamethod) check_steady(c, &setting, top + 1, &taken);
    setting.shape = (uint8_t)taken.shape;
    *TY_NEW_ITEM(c->arena, c->settings) = setting;
    if (taken.shape == LUA_TFUNCTION || taken.shape == LUA_TSTRING) pin_top(c, index);
    ty_symbol *symbol = taken.shape == LUA_TNIL ? &c->nil
                        : taken.count           ? input_symbol(c, taken.shape, taken.inputs, taken.count)
                                                : object_symbol(c, index);
    lua_settop(L, top);
    return *TY_NEW_ITEM(c->arena, c->setting_symbols) = symbol;
}

ty_symbol *ty_setting_symbol(ty_compiler *c, ty_setting_source source, const ty_symbol *parent, int key) {
    ty_setting wanted = {.source = source, .parent = parent ? parent->object.setting : 0, .key = key};
    for (size_t i = 0; i < c->settings.count; i++) {
        const ty_setting *known = &c->settings.items[i];
        if (known->key == key && known->parent == wanted.parent && known->source == source)
            return c->setting_symbols.items[i];
    }
    return add_setting(c, wanted, parent);
}

ty_symbol *ty_metamethod_of(ty_compiler *c, const ty_symbol *symbol, const char *event) {
    bool is_math = symbol->is == TY_IS_MATH;
    if (!is_math && !ty_is_object(symbol, LUA_TTABLE) && !ty_is_object(symbol, LUA_TUSERDATA)) return &c->nil;
    if (is_math) {
        lua_rawgetp(c->L, LUA_REGISTRYINDEX, &TY_TYPES[symbol->math.kind]);
        symbol = ty_setting_symbol(c, TY_FROM_KEPT, NULL, ty_keep_value(c));
    }
    lua_pushstring(c->L, event);
    return ty_setting_symbol(c, is_math ? TY_FROM_FIELD : TY_FROM_METAMETHOD, symbol, ty_keep_value(c));
}
