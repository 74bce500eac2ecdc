#include "bindings/kernel/versions.h"

/* Pushes nothing unless it fits. */
static ty_version *try_version(lua_State *L, ty_kernel_object *kernel, int place,
                               const ty_signature *signature) {
    ty_version *version = kernel->versions[place];
    if (!version || memcmp(&version->signature, signature, sizeof *signature) != 0) return NULL;
    int top = lua_gettop(L);
    lua_getiuservalue(L, TY_KERNEL_PLACE, TY_FIRST_VERSION + place);
    if (ty_read_settings(L, version->settings, version->setting_count, top + 1, version->inputs) &&
        ty_version_lasts(version) && ty_kernel_prepare(version->work, version->inputs) &&
        (!version->check || ty_kernel_prepare(version->check, version->inputs)))
        return kernel->latest = place, version;
    return lua_settop(L, top), NULL;
}

ty_version *ty_push_version(lua_State *L, ty_kernel_object *kernel, const ty_signature *signature) {
    for (int i = 0, latest = kernel->latest; i < TY_KEPT_VERSIONS; i++) {
        ty_version *version = try_version(L, kernel, (latest + i) % TY_KEPT_VERSIONS, signature);
        if (version) return version;
    }
    ty_version *compiled = ty_compile_kernel(L, signature);
    int place = kernel->oldest;
    kernel->oldest = (place + 1) % TY_KEPT_VERSIONS;
    kernel->versions[place] = compiled;
    lua_setiuservalue(L, TY_KERNEL_PLACE, TY_FIRST_VERSION + place);
    if (try_version(L, kernel, place, signature)) return compiled;
    ty_fail(L,
            "a field that the kernel reads is different each time; read it before the call and pass it in");
}
