#include "host/mods/guard.h"

#include <setjmp.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "bindings/modules.h"
#include "bindings/values.h"
#include "core/prefix.h"
#include "host/mods/quota.h"
#include "host/mods/sampler.h"

/* What a mod sets going in the game and in other mods may take this many times its own allowance. */
enum { CAUSED_FACTOR = 10 };
enum { MOST_STACK = 1 << 20, REASON_SIZE = 512 };

typedef struct frame {
    ty_party *party, *payer;
    struct frame *outer;
    lua_State *volatile running;
    ty_spending spent;
    volatile bool excused;
    sigjmp_buf exit;
} frame;

static frame *volatile current;
static char *stack_start;
static volatile uint64_t period;
static volatile bool is_loading;

/* From the jump to its landing. */
static char reason[REASON_SIZE];
static volatile bool was_interrupted;

static double allowance(const ty_party *mod) {
    return is_loading ? mod->limits->load_seconds : mod->limits->seconds;
}

static bool is_users(const lua_Debug *call) {
    return *call->what != 'C' && !ty_starts_with(call->source, TY_SCRIPT_PREFIX);
}

bool ty_user_position(lua_State *L, int level, char text[TY_POSITION_SIZE]) {
    lua_Debug call;
    for (*text = '\0'; L && level < 100 && lua_getstack(L, level, &call); level++)
        if (lua_getinfo(L, "Sl", &call) && is_users(&call))
            return snprintf(text, TY_POSITION_SIZE, "%s:%d: ", call.short_src, call.currentline) > 0;
    return false;
}

/* The innermost call of an interrupted state may be half made, so only its function is trusted. */
static void find_position(const frame *stopped, char text[TY_POSITION_SIZE]) {
    lua_State *L = stopped->running;
    lua_Debug call;
    if (was_interrupted && L && lua_getstack(L, 0, &call) && lua_getinfo(L, "S", &call) && is_users(&call))
        (void)snprintf(text, TY_POSITION_SIZE, "%s:%d: ", call.short_src, call.linedefined);
    else if (!ty_user_position(L, was_interrupted, text) && L != stopped->party->L)
        ty_user_position(stopped->party->L, 0, text);
}

static void describe_lateness(const ty_party *mod) {
    bool own = mod->lateness == TY_OVER_OWN_TIME;
    (void)snprintf(reason, sizeof reason, "%s the limit of %g ms of CPU time %s",
                   own ? "it passed" : "what it called passed",
                   allowance(mod) * (own ? 1 : CAUSED_FACTOR) * 1000,
                   is_loading ? "while loading" : "in one tick");
}

static void land(frame *stopped) {
    ty_party *mod = stopped->party;
    ty_wanted_kind = TY_NO_KIND;
    if (was_interrupted) ty_sampler_leave_handler();
    if (!mod->stopped) {
        char position[TY_POSITION_SIZE], error[TY_POSITION_SIZE + REASON_SIZE];
        if (!reason[0]) describe_lateness(mod);
        find_position(stopped, position);
        (void)snprintf(error, sizeof error, "%s%s", position, reason);
        ty_party_stop(mod, error);
    }
    reason[0] = '\0';
    was_interrupted = false;
}

static _Noreturn void jump(void) {
    frame *stopped = current;
    current = stopped->outer;
    siglongjmp(stopped->exit, 1);
}

void ty_guard_stop(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    jump();
}

static void review(lua_State *L, lua_Debug *unused) {
    (void)unused;
    ty_party *mod = current->party;
    lua_sethook(L, NULL, 0, 0);
    if (mod->lateness || mod->stopped) jump();
    ty_quota_review(mod, L, 0);
    mod->needs_review = false;
}

static inline void arm(const frame *top) {
    if (TY_LIKELY(!top->party->needs_review)) return;
    if (top->running) lua_sethook(top->running, review, LUA_MASKCOUNT, 1);
}

void ty_guard_request_review(ty_party *mod) {
    mod->needs_review = true;
    if (current && current->party == mod) arm(current);
}

/* A mod that others call is judged call by call, since they decide how often. */
static ty_spending *spending_of(frame *entry) {
    ty_party *mod = entry->party;
    if (entry->outer) return &entry->spent;
    if (mod->period != period) mod->period = period, mod->spent = (ty_spending){0};
    return &mod->spent;
}

/* The first sample is free, up to the usual size: the mod may have run for any small part of it. */
static bool spend(double *total, double seconds, double most) {
    *total += *total > 0 ? seconds : fmax(seconds - TY_LONGEST_SAMPLE, 1e-9);
    return *total > most;
}

/* One slow call is the callee's business, so each counts against the caller only up to one allowance. */
static void bill(frame *top, double seconds) {
    for (frame *entry = top, *inner = NULL; entry; inner = entry, entry = entry->outer) {
        ty_party *mod = entry->party;
        if (ty_is_game(mod)) {
            entry->spent.caused += seconds;
            continue;
        }
        ty_spending *spent = spending_of(entry);
        bool is_own = !entry->excused && (entry == top || (inner == top && top->payer == mod));
        bool is_caused = !inner || inner->spent.caused < allowance(mod);
        if (is_caused && spend(&spent->caused, seconds, CAUSED_FACTOR * allowance(mod)) && !mod->lateness)
            mod->lateness = TY_OVER_CAUSED_TIME;
        if (is_own && spend(&spent->own, seconds, allowance(mod))) mod->lateness = TY_OVER_OWN_TIME;
        if (mod->lateness) mod->needs_review = true;
    }
}

/* In the timer's handler. */
static void sample(double seconds) {
    frame *top = current;
    if (!top) return;
    const ty_party *party = top->party;
    bool ignores_hook = party->lateness && top->running && lua_gethook(top->running) == review;
    bool is_late_in_review = party->lateness && top->excused;
    if ((ignores_hook || is_late_in_review) &&
        ((party->context && party->context->interruptible) || ty_sampler_is_in_lua())) {
        was_interrupted = true;
        jump();
    }
    bill(top, seconds);
    arm(top);
}

const char *ty_guard_start(void) { return ty_sampler_start(sample); }

void ty_guard_end(void) {
    current = NULL;
    ty_sampler_stop();
}

void ty_guard_new_period(bool loading) {
    if (current) return;
    is_loading = loading;
    period++;
}

bool ty_guard_is_idle(void) { return !current; }
ty_party *ty_guard_payer(void) { return current ? current->payer : NULL; }

static inline void push_frame(frame *entry, ty_party *party, ty_party *payer) {
    entry->party = party;
    entry->payer = payer;
    entry->outer = current;
    entry->running = party->L;
    entry->spent = (ty_spending){0};
    entry->excused = false;
    if (!entry->outer) stack_start = __builtin_frame_address(0);
    atomic_signal_fence(memory_order_seq_cst);
    current = entry;
}

bool ty_guard_run(ty_party *party, ty_party *payer, void (*work)(void *), void *data) {
    frame entry;
    if (!ty_is_game(party)) {
        if (sigsetjmp(entry.exit, 0)) return land(&entry), false;
    }
    push_frame(&entry, party, payer);
    arm(&entry);
    work(data);
    current = entry.outer;
    return !party->stopped;
}

void ty_guard_resume(ty_party *party) {
    if (ty_is_game(party)) return;
    if (party->stopped || party->lateness) jump();
    arm(current);
}

bool ty_guard_is_too_deep(void) { return stack_start - (char *)__builtin_frame_address(0) > MOST_STACK; }

void ty_guard_excuse(void (*work)(void *), void *data) {
    bool was_excused = current->excused;
    current->excused = true;
    work(data);
    current->excused = was_excused;
}

static lua_State *switch_to(lua_State *L) {
    frame *top = current;
    lua_State *before = top->running;
    top->running = L;
    arm(top);
    return before;
}

int ty_guard_resume_coroutine(int (*resume)(lua_State *, lua_State *, int, int *), lua_State *L,
                              lua_State *from, int arguments, int *results) {
    if (!current) return resume(L, from, arguments, results);
    lua_State *before = switch_to(L);
    int status = resume(L, from, arguments, results);
    switch_to(before);
    return status;
}

/* Closing a coroutine runs its __close methods, and Lua 5.4.4 lets that nest without limit. */
int __real_lua_resetthread(lua_State *L);
int __wrap_lua_resetthread(lua_State *L);

int __wrap_lua_resetthread(lua_State *L) {
    if (!current || ty_is_game(current->party)) return __real_lua_resetthread(L);
    if (ty_guard_is_too_deep()) ty_guard_stop("it nests calls and coroutines too deeply");
    lua_State *before = switch_to(L);
    int status = __real_lua_resetthread(L);
    switch_to(before);
    return status;
}
