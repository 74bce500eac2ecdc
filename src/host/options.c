#include "host/options.h"

#include <errno.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "host/report.h"

typedef enum {
    FLAG,    /* bool */
    TEXT,    /* const char * */
    LIST,    /* ty_list_option */
    INTEGER, /* ty_number_option */
    COUNT,   /* ty_number_option, not negative */
} option_kind;

typedef struct {
    const char *name, *value_name;
    option_kind kind;
    size_t field;
    const char *help;
} option;

#define FIELD(name) offsetof(ty_options, name)

static const option OPTIONS[] = {
    {"-e", "CODE", LIST, FIELD(code), "run a line of Lua, before GAME if there is one"},
    {"-i", "", FLAG, FIELD(interactive), "attach the prompt"},
    {"--headless", "", FLAG, FIELD(headless), "no window or sound device; ticks run as fast as they can"},
    {"--frames", "N", COUNT, FIELD(frames), "stop after N ticks"},
    {"--no-draw", "", FLAG, FIELD(no_draw), "never call draw"},
    {"--screenshot", "FILE", TEXT, FIELD(screenshot), "write a PNG of the last frame"},
    {"--wav", "FILE", TEXT, FIELD(wav), "write the mixed sound: 48 kHz stereo, 32-bit float"},
    {"--record", "FILE", TEXT, FIELD(record), "write the input, for --replay"},
    {"--replay", "FILE", TEXT, FIELD(replay), "play input back"},
    {"--seed", "N", INTEGER, FIELD(seed), "seed math.random"},
    {"--mods", "DIR", LIST, FIELD(mods), "one more folder of mods, or one mod"},
    {"--no-reload", "", FLAG, FIELD(no_reload), "do not watch the game's files"},
    {"--save-dir", "DIR", TEXT, FIELD(save_dir), "where tycho.storage keeps saves"},
    {"--version", "", FLAG, FIELD(version), "print the version"},
    {"--help", "", FLAG, FIELD(help), "print this text"},
};

static const option *const END = OPTIONS + sizeof OPTIONS / sizeof *OPTIONS;

static const option *find_option(const char *name, size_t length) {
    if (strcmp(name, "-h") == 0) return find_option("--help", strlen("--help"));
    for (const option *o = OPTIONS; o < END; o++)
        if (strlen(o->name) == length && memcmp(o->name, name, length) == 0) return o;
    return NULL;
}

static bool append(ty_list_option *list, const char *item) {
    const char **items = realloc((void *)list->items, ((size_t)list->count + 1) * sizeof *items);
    if (!items) return ty_report_failure("there is not enough memory");
    items[list->count++] = item;
    list->items = items;
    return true;
}

static bool set_number(const option *o, const char *text, ty_number_option *number) {
    char *end = NULL;
    errno = 0;
    *number = (ty_number_option){true, strtoll(text, &end, 10)};
    if (end != text && *end == '\0' && errno == 0 && (o->kind != COUNT || number->value >= 0)) return true;
    return ty_report_failure("%s takes a whole number%s, got '%s'", o->name,
                             o->kind == COUNT ? " from 0" : "", text);
}

static bool set_option(const option *o, const char *value, ty_options *options) {
    void *field = (char *)options + o->field;
    if (o->kind == FLAG && value) return ty_report_failure("%s takes no value", o->name);
    if (o->kind != FLAG && !value) return ty_report_failure("%s needs its %s", o->name, o->value_name);
    switch (o->kind) {
    case FLAG: *(bool *)field = true; return true;
    case TEXT: *(const char **)field = value; return true;
    case LIST: return append(field, value);
    default: return set_number(o, value, field);
    }
}

/* Takes "--name", "--name VALUE" or "--name=VALUE", and leaves `*word` on the last word that it used. */
static bool parse_option(char ***word, ty_options *options) {
    const char *name = **word;
    size_t length = strcspn(name, "=");
    const option *o = find_option(name, length);
    if (!o)
        return ty_report_failure("unknown option '%s'; see 'tycho --help'%s", name,
                                 options->game ? ", or put -- before the game's own options" : "");
    const char *value = name[length] == '=' ? name + length + 1 : NULL;
    if (!value && o->kind != FLAG && (*word)[1]) value = *++*word;
    return set_option(o, value, options);
}

/* "-" and negative numbers are arguments. */
static bool is_option(const char *word) { return word[0] == '-' && !strchr("0123456789.", word[1]); }

static bool add_word(const char *word, ty_options *options) {
    if (options->game) return append(&options->arguments, word);
    options->game = word;
    return true;
}

bool ty_options_parse(int argc, char **argv, const char *packed_game, ty_options *options) {
    *options = (ty_options){.program = argc > 0 ? argv[0] : "tycho", .game = packed_game};
    bool ok = true, only_words = false;
    for (char **word = argv + 1; ok && word < argv + argc; word++) {
        if (!only_words && strcmp(*word, "--") == 0)
            only_words = true;
        else
            ok = !only_words && is_option(*word) ? parse_option(&word, options) : add_word(*word, options);
    }
    if (ok && options->screenshot && options->no_draw)
        return ty_report_failure("--screenshot has nothing to show with --no-draw");
    return ok;
}

void ty_options_free(ty_options *options) {
    for (const option *o = OPTIONS; o < END; o++)
        if (o->kind == LIST) free((void *)((ty_list_option *)((char *)options + o->field))->items);
    free((void *)options->arguments.items);
}

void ty_options_print(FILE *out) {
    for (const option *o = OPTIONS; o < END; o++)
        (void)fprintf(out, "  %s %-*s %s\n", o->name, 22 - (int)strlen(o->name), o->value_name, o->help);
}
