#include "host/mods/step_bill.h"

#include <math.h>
#include <stdio.h>

#include "host/mods/party.h"
#include "host/mods/sampler.h"

/* One slow step may be the machine's doing, unless it is this many times too slow. */
enum { SLOW_STEPS_ALLOWED = 2, FAR_TOO_SLOW = 10 };

static double step_start, step_deadline; /* CPU seconds */

static double part_of(const ty_party *mod, size_t bodies) {
    size_t own = mod->account.counts[TY_USE_BODIES];
    return own ? (double)own / (double)(own > bodies ? own : bodies) : 0;
}

static void bill(ty_party *mod, double seconds, size_t bodies) {
    size_t own = mod->account.counts[TY_USE_BODIES];
    double share = seconds * part_of(mod, bodies);
    mod->slow_steps = share > mod->limits->seconds ? mod->slow_steps + 1 : 0;
    if (mod->slow_steps <= SLOW_STEPS_ALLOWED && share <= FAR_TOO_SLOW * mod->limits->seconds) return;
    char error[128];
    (void)snprintf(error, sizeof error,
                   "stepping its %zu bodies passed the limit of %g ms of CPU time in one tick", own,
                   mod->limits->seconds * 1000);
    ty_party_stop(mod, error);
}

/* Seconds of a step after which some mod's share of it is far too slow. */
static double longest_step(const ty_party *mods, size_t bodies) {
    double longest = INFINITY;
    for (const ty_party *mod = mods; mod; mod = mod->next) {
        double part = part_of(mod, bodies);
        if (part > 0) longest = fmin(longest, FAR_TOO_SLOW * mod->limits->seconds / part);
    }
    return longest;
}

void ty_bill_step(lua_State *L, size_t bodies, bool has_ended) {
    ty_party *mods = ty_party_of(L)->next;
    double now = ty_cpu_seconds();
    if (has_ended) {
        for (ty_party *mod = mods; mod; mod = mod->next) bill(mod, now - step_start, bodies);
    } else {
        step_start = now;
        step_deadline = now + longest_step(mods, bodies);
    }
}

bool ty_is_step_overdue(void) { return step_deadline < INFINITY && ty_cpu_seconds() > step_deadline; }
