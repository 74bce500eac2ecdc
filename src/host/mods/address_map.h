/* A hash table keyed by addresses other than NULL. Zeroed, it is empty. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const void *address;
    size_t number;
    void *owner;
} ty_address_entry;

typedef struct {
    ty_address_entry *entries;
    size_t count, capacity;
} ty_address_map;

/* NULL if the address is not there. The entry moves when the map changes. */
ty_address_entry *ty_address_find(const ty_address_map *map, const void *address);

/* For an address that is not there. False when out of memory. */
bool ty_address_add(ty_address_map *map, ty_address_entry entry);

void ty_address_remove(ty_address_map *map, ty_address_entry *entry);
void ty_address_clear(ty_address_map *map);
