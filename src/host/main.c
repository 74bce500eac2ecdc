/* The tycho program: picks a subcommand, or runs a game, a line or the prompt. */
#include <signal.h>
#include <string.h>

#include "host/host.h"
#include "host/pack.h"
#include "host/scaffold.h"

typedef struct {
    const char *name, *usage, *help;
    int (*run)(int argc, char **argv); /* argv[0] is the name; returns the exit status */
} subcommand;

static const subcommand SUBCOMMANDS[] = {
    {"new", "new [--mod] DIR", "make a small game or mod; --editor writes only editor settings", ty_scaffold},
    {"pack", "pack GAME -o FILE", "make one executable of the runtime and a game", ty_pack},
    {0},
};

static void print_use(const char *usage, const char *help) { printf("  tycho %-23s %s\n", usage, help); }

static int print_help(void) {
    puts("Usage:");
    print_use("", "the prompt");
    print_use("GAME [ARG...]", "run a .lua file, a folder with main.lua, or a zip of one");
    for (const subcommand *command = SUBCOMMANDS; command->name; command++)
        print_use(command->usage, command->help);
    puts("\nOptions, before or after GAME and up to --:");
    ty_options_print(stdout);
    return TY_EXIT_OK;
}

static int run(const ty_options *options) {
    if (options->help) return print_help();
    if (!options->version) return ty_host_run(options);
    puts("Tycho " TYCHO_VERSION " (" LUA_RELEASE ")");
    return TY_EXIT_OK;
}

int main(int argc, char **argv) {
    (void)signal(SIGXFSZ, SIG_IGN); /* a file past its size limit is then a write that fails */
    const char *packed_game = ty_is_packed(TY_OWN_PROGRAM) ? TY_OWN_PROGRAM : NULL;
    for (const subcommand *command = SUBCOMMANDS; !packed_game && argc > 1 && command->name; command++)
        if (strcmp(command->name, argv[1]) == 0) return command->run(argc - 1, argv + 1);
    static ty_options options;
    int status = ty_options_parse(argc, argv, packed_game, &options) ? run(&options) : TY_EXIT_USAGE;
    ty_options_free(&options);
    return status;
}
