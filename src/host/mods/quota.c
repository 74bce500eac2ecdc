#include "host/mods/quota.h"

#include "host/mods/guard.h"
#include "host/mods/refs.h"

/* No collection is possible within one call into C, where a buffer and its result may both be near the limit.
 */
enum { PEAK_FACTOR = 3 };
/* A mod that is just within its limit may go this part past it before the next collection. */
enum { RESPITE_PARTS = 32 };

static size_t outside_lua(const ty_party *mod) {
    return (mod->context ? mod->context->held : 0) + mod->account.bytes + mod->borrowed;
}

size_t ty_quota_memory(const ty_party *mod) {
    size_t used = mod->arena.used;
    return (used > TY_MOD_BALLAST ? used - TY_MOD_BALLAST : 0) + outside_lua(mod);
}

static bool is_above(const ty_party *mod, size_t more, size_t most) {
    return more > most || ty_quota_memory(mod) > most - more;
}

static size_t review_point(const ty_party *mod) {
    return mod->respite > mod->limits->memory ? mod->respite : mod->limits->memory;
}

static bool is_over(const ty_party *mod, size_t more) { return is_above(mod, more, mod->limits->memory); }
static bool is_due(const ty_party *mod, size_t more) { return is_above(mod, more, review_point(mod)); }

static void set_threshold(ty_party *mod, size_t more) {
    size_t outside = outside_lua(mod) + more, limit = review_point(mod) + TY_MOD_BALLAST;
    mod->arena.threshold = outside < limit ? limit - outside : 0;
}

static _Noreturn void stop_for_memory(const ty_party *mod) {
    ty_guard_stop("it passed the limit of %g MiB of memory", (double)mod->limits->memory / (1 << 20));
}

/* TY_USES if it is within them all. */
static ty_use overused(const ty_party *mod) {
    ty_use use = 0;
    while (use < TY_USES && mod->account.counts[use] <= mod->limits->counts[use]) use++;
    return use;
}

/* Twice, as the first only runs the finalizers of what has them. */
static void collect(void *L) {
    lua_gc(L, LUA_GCCOLLECT);
    lua_gc(L, LUA_GCCOLLECT);
}

static void collect_once(void *L) {
    lua_gc(L, LUA_GCCOLLECT);
    ty_heap_trim(ty_party_of(L)->arena.slots);
}

/* Garbage in the game's heap may be on loan to the mod, or hold references into it. */
static void collect_in_game(ty_party *mod, lua_State *L) {
    ty_guard_run(mod->game, NULL, collect, mod->game->L);
    ty_guard_resume(mod);
    ty_refs_tidy(L);
    ty_guard_excuse(collect, L);
}

static void collect_or_stop(ty_party *mod, lua_State *L, size_t more) {
    static const char *const NAMES[TY_USES] = {"bodies", "voices", "canvases", "shaders",
                                               "texts queued to speak"};
    if (more > mod->limits->memory) stop_for_memory(mod);
    ty_guard_excuse(collect_once, L);
    if (is_over(mod, more)) collect_in_game(mod, L);
    if (is_over(mod, more)) stop_for_memory(mod);
    ty_use use = overused(mod);
    if (use < TY_USES) ty_guard_stop("it passed the limit of %zu %s", mod->limits->counts[use], NAMES[use]);
    mod->respite = ty_quota_memory(mod) + more + mod->limits->memory / RESPITE_PARTS;
}

void ty_quota_review(ty_party *mod, lua_State *L, size_t more) {
    if (is_due(mod, more) || overused(mod) < TY_USES) collect_or_stop(mod, L, more);
    set_threshold(mod, more);
}

static void on_alarm(ty_arena *arena, size_t more) {
    ty_party *mod = TY_HOLDER(arena, ty_party, arena);
    size_t limit = mod->limits->memory + TY_MOD_BALLAST;
    if (more == SIZE_MAX) ty_guard_stop("there is not enough memory");
    if (more > limit || arena->used + more > PEAK_FACTOR * limit || arena->pooled > PEAK_FACTOR * limit)
        stop_for_memory(mod);
    set_threshold(mod, 0);
    if (arena->used + more > arena->threshold) ty_guard_request_review(mod);
}

static void on_counted(ty_account *account) {
    ty_party *mod = TY_HOLDER(account, ty_party, account);
    if (mod->stopped) return;
    set_threshold(mod, 0);
    if (is_due(mod, 0) || overused(mod) < TY_USES) ty_guard_request_review(mod);
}

static void on_charging(ty_account *account, size_t bytes) {
    ty_party *mod = TY_HOLDER(account, ty_party, account);
    ty_quota_review(mod, mod->L, bytes);
}

bool ty_quota_open(ty_party *mod) {
    mod->account = (ty_account){.counted = on_counted, .charging = on_charging};
    return ty_arena_open(&mod->arena, on_alarm);
}
