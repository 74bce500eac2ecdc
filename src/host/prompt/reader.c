#include "host/prompt/reader.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "host/clock.h"
#include "host/interrupt.h"

static int outcome(ty_host *host) {
    int number = ty_interrupt_take();
    if (number == SIGTERM) ty_host_quit(host, TY_EXIT_SIGNAL + number);
    return host->done ? TY_READ_END : number ? TY_READ_CANCEL : TY_READ_LATER;
}

static int run_due_frame(ty_host *host) {
    if (!host->done && !ty_interrupt_pending() && ty_clock_now() >= host->loop.next_frame)
        ty_loop_frame(host);
    return outcome(host);
}

int ty_reader_idle(ty_host *host) {
    ty_clock_wait(host->loop.next_frame, -1);
    return run_due_frame(host);
}

int ty_reader_next(ty_reader *reader) {
    if (reader->next < reader->count) return reader->bytes[reader->next++];
    if (!ty_clock_wait(reader->host->loop.next_frame, STDIN_FILENO)) return run_due_frame(reader->host);
    ssize_t count = read(STDIN_FILENO, reader->bytes, sizeof reader->bytes);
    if (count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN)) return TY_READ_END;
    reader->next = 0;
    reader->count = count > 0 ? (size_t)count : 0;
    return outcome(reader->host);
}

bool ty_line_append(ty_line *line, const char *bytes, size_t size) {
    if (line->count + size > TY_FILE_SIZE_LIMIT || !TY_RESERVE(*line, line->count + size + 1)) return false;
    memcpy(line->items + line->count, bytes, size);
    line->count += size;
    line->items[line->count] = '\0';
    return true;
}

int ty_reader_line(ty_reader *reader, ty_line *line) {
    for (;;) {
        int byte = ty_reader_next(reader);
        if (byte == '\n' || (byte == TY_READ_END && line->count > 0 && !reader->host->done)) return 0;
        if (byte == TY_READ_END || byte == TY_READ_CANCEL) return byte;
        if (byte >= 0 && !ty_line_append(line, &(char){(char)byte}, 1)) return TY_READ_END;
    }
}
