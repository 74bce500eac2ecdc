#include "host/audio/espeak.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "host/audio/decoder.h"
#include "host/clock.h"

static const double PATIENCE = 10; /* seconds */

/* Files in memory, unlike pipes, never fill up, so that neither process waits for the other. */
static int file_with(const char *line) {
    char *text = ty_speech_escape(line);
    int file = text ? memfd_create("text", MFD_CLOEXEC) : -1;
    if (file >= 0 && (dprintf(file, "%s\n", text) < 0 || lseek(file, 0, SEEK_SET) != 0)) {
        close(file);
        file = -1;
    }
    free(text);
    return file;
}

static bool spawn(pid_t *child, int input, int output, const ty_accent *accent) {
    char rate[16], pitch[16];
    snprintf(rate, sizeof rate, "%d", accent->words_a_minute);
    snprintf(pitch, sizeof pitch, "%d", accent->pitch);
    const char *words[] = {"espeak-ng",   "--stdout", "--stdin", "-b",  "1",
                           "-s",          rate,       "-p",      pitch, accent->voice ? "-v" : NULL,
                           accent->voice, NULL};
    posix_spawn_file_actions_t actions;
    if (posix_spawn_file_actions_init(&actions) != 0) return false;
    bool is_started =
        posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO) == 0 &&
        posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO) == 0 &&
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0) == 0 &&
        posix_spawnp(child, words[0], &actions, NULL, (char *const *)words, environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    return is_started;
}

const char *ty_espeak_start(ty_espeak *job, const char *line, const ty_accent *accent) {
    int input = file_with(line), output = memfd_create("speech", MFD_CLOEXEC);
    pid_t child = 0;
    bool is_started = input >= 0 && output >= 0 && spawn(&child, input, output, accent);
    if (input >= 0) close(input);
    if (!is_started && output >= 0) close(output);
    if (is_started) *job = (ty_espeak){child, output};
    return is_started ? NULL : "espeak-ng could not be started; is it installed?";
}

const char *ty_espeak_poll(ty_espeak *job, size_t most_bytes, ty_sound **sound) {
    int status = 0;
    *sound = NULL;
    if (waitpid(job->child, &status, WNOHANG) == 0) return NULL;
    job->child = 0;
    if (status == 0) return ty_decode(ty_byte_source_of(job->output), most_bytes, sound);
    close(job->output);
    return "espeak-ng failed; does it have that voice?";
}

void ty_espeak_cancel(ty_espeak *job) {
    if (job->child == 0) return;
    kill(job->child, SIGKILL);
    waitpid(job->child, NULL, 0);
    close(job->output);
    job->child = 0;
}

const char *ty_espeak_render(const char *line, const ty_accent *accent, size_t most_bytes, ty_sound **sound) {
    ty_espeak job = {0};
    double deadline = ty_clock_now() + PATIENCE;
    const char *failure = ty_espeak_start(&job, line, accent);
    while (job.child != 0 && ty_clock_now() < deadline) {
        usleep(500);
        failure = ty_espeak_poll(&job, most_bytes, sound);
    }
    if (job.child != 0) failure = "espeak-ng did not answer within 10 seconds";
    ty_espeak_cancel(&job);
    return failure;
}
