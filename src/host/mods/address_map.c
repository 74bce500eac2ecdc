#include "host/mods/address_map.h"

#include <stdint.h>
#include <stdlib.h>

static size_t home_of(const ty_address_map *map, const void *address) {
    return (size_t)((uintptr_t)address * UINT64_C(0x9E3779B97F4A7C15) >> 32) & (map->capacity - 1);
}

/* The address's entry, or the empty one where it would go. */
static ty_address_entry *probe(const ty_address_map *map, const void *address) {
    size_t at = home_of(map, address);
    while (map->entries[at].address && map->entries[at].address != address)
        at = (at + 1) & (map->capacity - 1);
    return &map->entries[at];
}

ty_address_entry *ty_address_find(const ty_address_map *map, const void *address) {
    ty_address_entry *entry = map->count ? probe(map, address) : NULL;
    return entry && entry->address ? entry : NULL;
}

static bool grow(ty_address_map *map) {
    ty_address_map larger = {.count = map->count, .capacity = map->capacity ? 2 * map->capacity : 16};
    larger.entries = calloc(larger.capacity, sizeof *larger.entries);
    if (!larger.entries) return false;
    for (size_t i = 0; i < map->capacity; i++)
        if (map->entries[i].address) *probe(&larger, map->entries[i].address) = map->entries[i];
    free(map->entries);
    *map = larger;
    return true;
}

bool ty_address_add(ty_address_map *map, ty_address_entry entry) {
    if (2 * map->count >= map->capacity && !grow(map)) return false;
    *probe(map, entry.address) = entry;
    map->count++;
    return true;
}

/* Later entries of the run move back into the gap, unless that would put them before their home. */
void ty_address_remove(ty_address_map *map, ty_address_entry *entry) {
    size_t mask = map->capacity - 1, gap = (size_t)(entry - map->entries);
    for (size_t at = (gap + 1) & mask; map->entries[at].address; at = (at + 1) & mask) {
        if (((at - home_of(map, map->entries[at].address)) & mask) < ((at - gap) & mask)) continue;
        map->entries[gap] = map->entries[at];
        gap = at;
    }
    map->entries[gap].address = NULL;
    map->count--;
}

void ty_address_clear(ty_address_map *map) {
    if (!map->entries) return;
    free(map->entries);
    *map = (ty_address_map){0};
}
