#include "host/prompt/prompt.h"

#include <stdlib.h>
#include <unistd.h>

#include "host/game.h"

static int run_line(lua_State *L) {
    lua_pushstring(L, lua_touserdata(L, 1));
    ty_call_script(L, "environment", "run", 1, 0);
    return 0;
}

void ty_prompt_run(ty_host *host) {
    char *line = NULL;
    size_t capacity = 0;
    while (!host->done) {
        if (isatty(STDIN_FILENO)) (void)fputs("> ", stderr);
        if (getline(&line, &capacity, stdin) < 0) break;
        ty_game_try(host, run_line, line);
        ty_loop_frame(host);
    }
    free(line);
}
