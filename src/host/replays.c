#include "host/replays.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "bindings/errors.h"
#include "bindings/loop.h"
#include "bindings/modules.h"
#include "bindings/physics/physics.h"
#include "host/files/disk.h"
#include "host/game.h"
#include "host/report.h"

static bool read_replay(const char *path, ty_replay *replay) {
    char *text = NULL;
    size_t size = 0;
    const char *reason = ty_disk_read(path, &text, &size);
    if (reason) return ty_report_failure("cannot read the replay '%s': %s", path, reason);
    ty_replay_error error;
    ty_status status = ty_replay_parse(text, size, replay, &error);
    free(text);
    if (status == TY_INVALID) return ty_report_failure("%s:%zu: %s", path, error.line, error.reason);
    return status == TY_OK ||
           ty_report_failure("cannot read the replay '%s': there is not enough memory", path);
}

static int64_t choose_seed(const ty_options *options, const ty_replay *played) {
    if (options->seed.given) return options->seed.value;
    if (played->has_seed) return played->seed;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000 + ((int64_t)getpid() << 40);
}

bool ty_replays_open(ty_host *host) {
    const ty_options *options = host->options;
    ty_replays *replays = &host->replays;
    if (options->replay && !read_replay(options->replay, &replays->played)) return false;
    host->seed = choose_seed(options, &replays->played);
    if (!options->record) return true;
    /* A slip such as `--record main.lua` must not cost a file. */
    if (ty_disk_holds_other_than(options->record, TY_REPLAY_HEADER))
        return ty_report_failure("cannot record to '%s': that file is not a recording, and would be lost",
                                 options->record);
    replays->recording = fopen(options->record, "we");
    if (!replays->recording)
        return ty_report_failure("cannot record to '%s': %s", options->record, strerror(errno));
    replays->plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    (void)fprintf(replays->recording, TY_REPLAY_HEADER " %d\nseed %lld\n", TY_REPLAY_FORMAT, host->seed);
    (void)fflush(replays->recording);
    return true;
}

bool ty_replays_is_playing(const ty_replays *replays) {
    return replays->played.next < replays->played.count || replays->tick < replays->played.end;
}

static double time_field(lua_State *L, const char *name) {
    ty_push_loop_field(L, "time");
    lua_getfield(L, -1, name);
    return lua_tonumber(L, -1);
}

/* The game reads the screen's size, so that must follow too. */
static void resize_screen(lua_State *L, ty_vec2 size) {
    ty_push_tycho(L);
    lua_getfield(L, -1, "config");
    lua_newtable(L);
    lua_pushnumber(L, round(size.x));
    lua_setfield(L, -2, "width");
    lua_pushnumber(L, round(size.y));
    lua_setfield(L, -2, "height");
    lua_call(L, 1, 0);
    lua_pop(L, 1);
}

/* The recording is flushed before the game sees the input, which may be the end of it. */
static int begin_tick(lua_State *L) {
    ty_host *host = ty_host_of(L);
    ty_replays *replays = &host->replays;
    replays->tick = (int64_t)time_field(L, "tick");
    size_t first = replays->played.next;
    ty_check_status(L, ty_replay_feed(&replays->played, replays->tick, &host->input));
    for (size_t i = first; i < replays->played.next; i++)
        if (replays->played.items[i].event.kind == TY_INPUT_RESIZE)
            resize_screen(L, replays->played.items[i].event.value);
    if (!replays->recording) return 0;
    locale_t games = uselocale(replays->plain);
    for (size_t i = 0; i < host->input.queue.count; i++)
        if (!host->input.queue.items[i].simulated)
            ty_replay_write(replays->recording, replays->tick, &host->input.queue.items[i]);
    uselocale(games);
    (void)fflush(replays->recording);
    return 0;
}

static uint64_t world_checksum(lua_State *L) {
    ty_require(L, "tycho.world");
    lua_pop(L, 1);
    return ty_world_checksum(ty_main_world(L));
}

static void compare_checksums(lua_State *L, ty_replays *replays) {
    for (; replays->next_checksum < replays->played.checksums.count; replays->next_checksum++) {
        const ty_replay_checksum *expected = &replays->played.checksums.items[replays->next_checksum];
        if (expected->tick > replays->tick) return;
        if (expected->sum == world_checksum(L)) continue;
        replays->next_checksum = replays->played.checksums.count;
        ty_error(L, "the replay has drifted: at tick %I the world is not as it was recorded",
                 (lua_Integer)expected->tick);
    }
}

/* A recording that was cut short by a crash has no end. Its last second is played all the same. */
static bool is_over(const ty_replays *replays, int64_t second) {
    const ty_replay *played = &replays->played;
    if (played->end) return replays->tick >= played->end;
    return played->is_recording && replays->tick - second >= played->last_tick;
}

static int end_tick(lua_State *L) {
    ty_host *host = ty_host_of(L);
    ty_replays *replays = &host->replays;
    int64_t second = llround(1 / time_field(L, "dt"));
    if (replays->recording && replays->tick % second == 0)
        (void)fprintf(replays->recording, "%" PRId64 " checksum %016" PRIx64 "\n", replays->tick,
                      world_checksum(L));
    compare_checksums(L, replays);
    if (is_over(replays, second) && host->options->headless && !host->options->frames.given &&
        !host->has_prompt)
        ty_call_loop(L, "quit", 0, 0);
    return 0;
}

void ty_replays_join(lua_State *L) {
    ty_host *host = ty_host_of(L);
    if (!host->options->replay && !host->options->record) return;
    ty_join_stage(L, "input", begin_tick, NULL);
    ty_join_stage(L, "sound", end_tick, NULL);
}

bool ty_replays_close(ty_host *host) {
    FILE *file = host->replays.recording;
    int64_t tick = host->replays.tick;
    ty_replay_free(&host->replays.played);
    if (host->replays.plain) freelocale(host->replays.plain);
    host->replays = (ty_replays){0};
    if (!file) return true;
    if (tick) (void)fprintf(file, "%" PRId64 " end\n", tick);
    bool failed = ferror(file);
    if (fclose(file) == 0 && !failed) return true;
    return ty_report_failure("cannot record to '%s': %s", host->options->record,
                             failed ? "a write failed" : strerror(errno));
}
