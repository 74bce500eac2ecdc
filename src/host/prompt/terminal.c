#include "host/prompt/terminal.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "core/list.h"
#include "host/interrupt.h"

static struct {
    FILE *output;
    struct termios modes; /* as they were found */
    pthread_t thread;
    void (*hide)(void *);
    void *hide_data;
    bool in_mid_line;
    volatile sig_atomic_t disturbed;
} terminal;

static void restore_modes(void) { tcsetattr(STDIN_FILENO, TCSANOW, &terminal.modes); }

/* The signal's default is back in force by now. */
static void on_fatal_signal(int number) {
    restore_modes();
    (void)raise(number);
}

static void on_suspend(int number) {
    (void)number;
    int saved_errno = errno;
    struct termios current;
    tcgetattr(STDIN_FILENO, &current);
    restore_modes();
    (void)raise(SIGSTOP);
    tcsetattr(STDIN_FILENO, TCSANOW, &current);
    terminal.disturbed = true;
    errno = saved_errno;
}

static void on_resize(int number) { terminal.disturbed = number != 0; }

static void guard_modes(void) {
    static const int FATAL[] = {SIGHUP, SIGQUIT, SIGPIPE, SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL};
    struct sigaction fatal = {.sa_handler = on_fatal_signal, .sa_flags = SA_RESETHAND | SA_NODEFER};
    for (size_t i = 0; i < TY_COUNT(FATAL); i++) sigaction(FATAL[i], &fatal, NULL);
    sigaction(SIGTSTP, &(struct sigaction){.sa_handler = on_suspend, .sa_flags = SA_RESTART}, NULL);
    sigaction(SIGWINCH, &(struct sigaction){.sa_handler = on_resize, .sa_flags = SA_RESTART}, NULL);
    ty_interrupt_on_kill(restore_modes);
    (void)atexit(restore_modes);
}

static ssize_t write_above_line(void *file, const char *bytes, size_t size) {
    if (size > 0 && pthread_equal(pthread_self(), terminal.thread)) {
        if (terminal.hide) terminal.hide(terminal.hide_data);
        terminal.in_mid_line = bytes[size - 1] != '\n';
    }
    (void)fwrite(bytes, 1, size, file);
    (void)fflush(file);
    return (ssize_t)size;
}

static FILE *divert(FILE *file) {
    FILE *diverted = isatty(fileno(file))
                         ? fopencookie(file, "w", (cookie_io_functions_t){.write = write_above_line})
                         : NULL;
    if (diverted) (void)setvbuf(diverted, NULL, _IOLBF, BUFSIZ);
    return diverted ? diverted : file;
}

void ty_terminal_open(void) {
    if (!isatty(STDOUT_FILENO) || tcgetattr(STDIN_FILENO, &terminal.modes) != 0) return;
    guard_modes();
    terminal.thread = pthread_self();
    terminal.output = stdout;
    stdout = divert(stdout);
    stderr = divert(stderr);
}

bool ty_terminal_is_open(void) { return terminal.output != NULL; }
FILE *ty_terminal_output(void) { return terminal.output; }

bool ty_terminal_is_dumb(void) {
    const char *kind = getenv("TERM");
    return !kind || !kind[0] || strcmp(kind, "dumb") == 0;
}

bool ty_terminal_has_color(void) {
    const char *no_color = getenv("NO_COLOR");
    return ty_terminal_is_open() && !ty_terminal_is_dumb() && !(no_color && no_color[0]);
}

int ty_terminal_columns(void) {
    struct winsize size;
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

void ty_terminal_on_output(void (*hide)(void *), void *data) {
    terminal.hide = hide;
    terminal.hide_data = data;
}

void ty_terminal_end_line(void) {
    (void)fflush(stdout);
    (void)fflush(stderr);
    if (terminal.in_mid_line) (void)fputc('\n', terminal.output);
    terminal.in_mid_line = false;
}

bool ty_terminal_was_disturbed(void) {
    bool disturbed = terminal.disturbed;
    if (disturbed) terminal.disturbed = false;
    return disturbed;
}
