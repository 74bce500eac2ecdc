#include "host/mods/party.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>

#include "host/mods/refs.h"
#include "host/report.h"

ty_party *ty_party_create_game(lua_State *L) {
    ty_party *game = calloc(1, sizeof *game);
    void *heap;
    lua_getallocf(L, &heap);
    if (game) *game = (ty_party){.L = L, .context = ty_context_of(L), .heap = heap, .game = game};
    *(ty_party **)lua_getextraspace(L) = game;
    return game;
}

ty_party *ty_party_create_mod(ty_party *game, const char *name, const ty_limits *limits) {
    ty_party *mod = malloc(sizeof *mod);
    char *copy = mod ? strdup(name) : NULL;
    if (!copy) return free(mod), NULL;
    *mod = (ty_party){.game = game, .next = game->next, .name = copy, .limits = limits};
    return game->next = mod;
}

static void release_all(ty_party *party) {
    if (party->game_owner) ty_owner_drop(party->game_owner);
    if (!ty_is_game(party) && party->context) ty_owner_drop(party->context->root);
    ty_refs_abandon(party);
}

void ty_party_stop(ty_party *party, const char *error) {
    if (party->stopped) return;
    party->stopped = party->game->has_news = true;
    if (error) {
        ty_report("mod '%s' stopped: %s", party->name, error);
        const char *traceback = strstr(error, "\nstack traceback:");
        party->error = strndup(error, traceback ? (size_t)(traceback - error) : strlen(error));
    }
    release_all(party);
}

void ty_party_sweep(ty_party *game) {
    size_t freed = 0;
    for (ty_party *mod = game->next; mod; mod = mod->next) {
        if (!mod->stopped || !mod->arena.slots) continue;
        release_all(mod); /* it may have been stopped in the middle of making something */
        freed += mod->arena.used;
        ty_arena_close(&mod->arena);
        mod->L = NULL;
        mod->context = NULL;
        mod->game_owner = NULL;
    }
#ifdef __GLIBC__
    if (freed > 4 << 20) malloc_trim(0);
#endif
}

void ty_party_destroy_all(ty_party *game) {
    if (game) ty_refs_abandon(game);
    for (ty_party *party = game, *next; party; party = next) {
        next = party->next;
        free(party->name);
        free(party->error);
        free(party);
    }
}
