#include "host/mods/loans.h"

#include "bindings/values.h"
#include "host/mods/address_map.h"
#include "host/mods/guard.h"

static ty_address_map loans;

/* The part of the block that was on loan. */
static size_t repay(const void *block) {
    ty_address_entry *loan = ty_address_find(&loans, block);
    if (!loan) return 0;
    size_t bytes = loan->number;
    ((ty_party *)loan->owner)->borrowed -= bytes;
    ty_address_remove(&loans, loan);
    return bytes;
}

/* Of a block that the game had already, a mod pays only for the growth. */
static void watch(const void *old, size_t old_size, const void *block, size_t size) {
    ty_address_entry *loan = old ? ty_address_find(&loans, old) : NULL;
    ty_party *mod = ty_guard_payer();
    size_t games = old ? old_size : 0;
    if (loan) {
        if (!mod) mod = loan->owner;
        games -= repay(old);
    }
    if (!mod || size <= games || !ty_address_add(&loans, (ty_address_entry){block, size - games, mod}))
        return;
    mod->borrowed += size - games;
    mod->account.counted(&mod->account);
}

static __attribute__((noinline)) void *allocate_watched(void *heap, void *old, size_t old_size, size_t size) {
    if (!size) return repay(old), ty_heap_allocate(heap, old, old_size, 0);
    void *block = ty_heap_allocate(heap, old, old_size, size);
    if (block) watch(old, old_size, block, size);
    return block;
}

/* Math values are too many to follow, and whatever holds them is counted. */
static void *allocate(void *heap, void *old, size_t old_size, size_t size) {
    bool is_value = old ? ty_in_value_range(old) && ty_kind_at(old) < TY_KINDS : ty_wanted_kind != TY_NO_KIND;
    return is_value ? ty_heap_allocate(heap, old, old_size, size)
                    : allocate_watched(heap, old, old_size, size);
}

void ty_loans_open(ty_party *game) { lua_setallocf(game->L, allocate, game->heap); }

void ty_loans_close(ty_party *game) {
    lua_setallocf(game->L, ty_heap_allocate, game->heap);
    ty_address_clear(&loans);
}
