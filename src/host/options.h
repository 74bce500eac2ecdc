/* The command line. A new option is a field here and a row of the table in options.c. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum { TY_EXIT_OK = 0, TY_EXIT_ERROR = 1, TY_EXIT_USAGE = 2, TY_EXIT_SIGNAL = 128 };

typedef struct {
    bool given;
    int64_t value;
} ty_number_option;

/* For an option that may be given many times. */
typedef struct {
    const char **items;
    int count;
} ty_list_option;

/* Texts point into argv, and are NULL when not given. */
typedef struct {
    const char *program;
    const char *game;
    ty_list_option arguments; /* the game's */
    ty_list_option code;      /* -e */
    ty_list_option mods;
    bool interactive, headless, no_draw, no_reload, help, version;
    ty_number_option frames, seed;
    const char *screenshot, *wav, *replay, *record, *save_dir;
} ty_options;

/* False for wrong usage, which it has explained on stderr. Free the options either way.
 * With a `packed_game`, the first word is already one of its arguments. */
bool ty_options_parse(int argc, char **argv, const char *packed_game, ty_options *options);
void ty_options_free(ty_options *options);

void ty_options_print(FILE *out);
