/* The files of a save folder. A slot NAME has NAME.save, and NAME.previous for the last good one before it.
 * Each call returns 0 or an errno, calls no Lua and leaves nothing open. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define TY_SAVE_ENDING ".save"
#define TY_PREVIOUS_ENDING ".previous"

enum { TY_SLOT_NAME_LIMIT = 200 };

/* NULL, or why the name will not do for a slot, as a phrase. */
const char *ty_slot_name_problem(const char *name, size_t size);

/* Reads up to `room` bytes of a slot's file, and tells its whole size. EFBIG past the limit of a save. */
int ty_slot_read(const char *folder, const char *name, const char *ending, uint8_t *bytes, size_t room,
                 size_t *size);

/* Whatever happens, even a loss of power, the slot then loads as either the old save or the new.
 * EPROTONOSUPPORT if the old one is of a newer format; EDQUOT past the quota. */
int ty_slot_write(const char *folder, const char *name, const uint8_t *bytes, size_t size, size_t quota);

int ty_slot_delete(const char *folder, const char *name);

/* Writes the slots' names in order, each ended by a zero, if `room` holds them; `size` is the room needed. */
int ty_slot_list(const char *folder, char *names, size_t room, size_t *size);
