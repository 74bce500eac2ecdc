/* The error for arguments that fit no form of an operation. */
#include <stdio.h>
#include <string.h>

#include "bindings/math/forms.h"
#include "bindings/math/operations.h"
#include "core/list.h"

// clang-format off
#define EACH_ARGUMENT(X) \
    X(number, "number") X(or_zero, "number") X(tolerance, "number") X(integer, "whole number") \
    X(whole, "number") X(point, "vec2 or vec3") X(scale, "vec3 or number") X(flag, "boolean") \
    X(order, "order such as \"xyz\"") X(any, "value") X(none, "nothing") X(end, "nothing")
// clang-format on

#define DEFINE_FITS(kind, unused)                                                                            \
    static bool fits_##kind(lua_State *L, int index) {                                                       \
        argument_##kind value;                                                                               \
        return read_##kind(L, TY_NO_KIND, index, &value);                                                    \
    }
EACH_ARGUMENT(DEFINE_FITS)
TY_EACH_TYPE(DEFINE_FITS)

typedef struct {
    const char *name, *in_words;
    bool (*fits)(lua_State *, int);
} argument;

#define LIST_ARGUMENT(kind, words) {#kind, words, fits_##kind},
#define LIST_TYPE(type, kind) LIST_ARGUMENT(type, #type)
static const argument ARGUMENTS[] = {EACH_ARGUMENT(LIST_ARGUMENT) TY_EACH_TYPE(LIST_TYPE)};

static const argument *next_argument(const char **form) {
    const argument *found = ARGUMENTS;
    size_t length = strcspn(*form, ",;");
    while (strlen(found->name) != length || memcmp(found->name, *form, length) != 0) found++;
    *form += length + strspn(*form + length, ", ");
    return found;
}

/* The furthest argument that any form got to, and what those forms wanted there. */
typedef struct {
    int index;
    char expected[160];
} mismatch;

static void note_mismatch(mismatch *worst, int index, const char *in_words) {
    if (index > worst->index) *worst = (mismatch){.index = index};
    size_t used = strlen(worst->expected);
    if (index < worst->index || strstr(worst->expected, in_words)) return;
    if (strstr(in_words, worst->expected)) used = 0;
    snprintf(worst->expected + used, sizeof worst->expected - used, "%s%s", used ? " or " : "", in_words);
}

static mismatch find_mismatch(lua_State *L, const char *forms) {
    mismatch worst = {0};
    for (; *forms; forms = strchr(forms, ';') + 1) {
        for (int index = 1; *forms != ';'; index++) {
            const argument *wanted = next_argument(&forms);
            if (wanted->fits(L, index)) continue;
            note_mismatch(&worst, index, wanted->in_words);
            break;
        }
    }
    return worst;
}

/* Of the first form. */
static int count_arguments(const char *forms) {
    int count = 0;
    for (; *forms != ';'; count++) next_argument(&forms);
    return count;
}

static const char *symbol_of(const char *name) {
    static const char *const symbols[][2] = {{"__add", "+"}, {"__sub", "-"},   {"__mul", "*"},
                                             {"__div", "/"}, {"__idiv", "//"}, {"__mod", "%"}};
    for (size_t i = 0; i < TY_COUNT(symbols); i++)
        if (strcmp(name, symbols[i][0]) == 0) return symbols[i][1];
    return NULL;
}

static _Noreturn void refuse_operands(lua_State *L, const char *symbol) {
    lua_settop(L, 2);
    const char *left = ty_describe(L, 1), *right = ty_describe(L, 2);
    ty_error(L, "%s %s %s is not defined, in %s %s %s", ty_type_name(L, 1), symbol, ty_type_name(L, 2), left,
             symbol, right);
}

/* Whether the call was written as a.name(...) or as a:name(...). */
static bool called_as(lua_State *L, const char *how) {
    lua_Debug frame;
    return lua_getstack(L, 0, &frame) && lua_getinfo(L, "n", &frame) && strcmp(frame.namewhat, how) == 0;
}

void ty_refuse_arguments(lua_State *L, lua_CFunction function) {
    const ty_operation *operation = TY_OPERATIONS;
    while (operation->function != function) operation++;
    const char *scope = operation->scope, *name = operation->name;
    if (symbol_of(name)) refuse_operands(L, symbol_of(name));
    bool is_constructor = strcmp(name, "__call") == 0, has_colon = called_as(L, "method");
    bool is_method = strncmp(operation->forms, scope, strlen(scope)) == 0;
    mismatch wrong = find_mismatch(L, operation->forms);
    int position = wrong.index - (is_constructor || (has_colon && wrong.index > 1));
    bool lacks_self = is_method && !has_colon &&
                      (wrong.index == 1 || lua_gettop(L) < count_arguments(operation->forms)) &&
                      called_as(L, "field");

    const char *got = ty_describe(L, wrong.index), *hint = "";
    if (lacks_self) hint = lua_pushfstring(L, "; methods take a colon, as in value:%s(...)", name);
    if (has_colon && !is_method && wrong.index == 1) hint = "; call it with a dot, not a colon";
    ty_error(L, "bad argument #%d to '%s%s%s' (%s expected, got %s)%s", position, scope,
             is_constructor ? "" : ".", is_constructor ? "" : name, wrong.expected, got, hint);
}
