/* Any text is a replay or is refused with a line and a reason. Events that are written read back the same. */
#include "core/input/replay.h"

#include <string.h>

#include "fuzz.h"

static void check_written(const ty_replay_entry *entry) {
    char line[256] = "";
    FILE *file = fmemopen(line, sizeof line, "w");
    ty_replay_write(file, entry->tick, &entry->event);
    (void)fclose(file);
    ty_replay again;
    ty_replay_error error;
    require(ty_replay_parse(line, strlen(line), &again, &error) == TY_OK && again.count == 1);
    const ty_input_event *a = &entry->event, *b = &again.items[0].event;
    require(again.items[0].tick == entry->tick && a->kind == b->kind && a->key == b->key &&
            a->side == b->side);
    require(ty_vec2_equal(a->value, b->value) && strcmp(a->text, b->text) == 0);
    ty_replay_free(&again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ty_replay replay;
    ty_replay_error error;
    if (ty_replay_parse((const char *)data, size, &replay, &error) != TY_OK)
        require(error.line > 0 && error.reason[0]);
    for (size_t i = 0; i < replay.count; i++) check_written(&replay.items[i]);
    ty_replay_free(&replay);
    return 0;
}
