#include "core/input/replay.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/list.h"
#include "core/utf8.h"

enum { LINE_SIZE = 1024, WORD_SIZE = 40 };

static const char BLANKS[] = " \t";

typedef struct {
    ty_replay *replay;
    ty_replay_error *error;
    const char *rest; /* of the line */
    char word[WORD_SIZE];
    ty_replay_entry entry;
} parser;

/* Lower case, cut to fit and with controls replaced, since it may be quoted in a message. Empty at the end
 * of the line or at a comment. */
static const char *next_word(parser *p) {
    p->rest += strspn(p->rest, BLANKS);
    size_t length = p->rest[0] == '#' ? 0 : strcspn(p->rest, BLANKS), kept = 0;
    for (; kept < length && kept < WORD_SIZE - 1; kept++) {
        unsigned char c = (unsigned char)p->rest[kept];
        p->word[kept] = (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c < ' ' || c > '~' ? '?' : c);
    }
    p->word[kept] = '\0';
    p->rest += length;
    return p->word;
}

static ty_status refuse(parser *p, const char *reason) {
    (void)snprintf(p->error->reason, sizeof p->error->reason, "%s", reason);
    return TY_INVALID;
}

static ty_status expected(parser *p, const char *what) {
    if (p->word[0] == '\0')
        (void)snprintf(p->error->reason, sizeof p->error->reason, "expected %s, but the line ends", what);
    else
        (void)snprintf(p->error->reason, sizeof p->error->reason, "expected %s, got '%s'", what, p->word);
    return TY_INVALID;
}

static ty_status add_entry(parser *p) {
    ty_replay *replay = p->replay;
    if (!ty_input_event_is_valid(&p->entry.event)) return refuse(p, "a number is out of range");
    if (!TY_RESERVE(*replay, replay->count + 1)) return TY_NO_MEMORY;
    p->entry.order = replay->count;
    replay->items[replay->count++] = p->entry;
    return TY_OK;
}

static ty_status finish(parser *p) { return next_word(p)[0] ? expected(p, "nothing more") : add_entry(p); }

static bool read_number(parser *p, double *number) {
    char *end = NULL;
    *number = strtod(next_word(p), &end);
    return end != p->word && *end == '\0';
}

static bool read_side(parser *p) {
    p->entry.event.side = strcmp(next_word(p), "right") == 0 ? TY_SIDE_RIGHT : TY_SIDE_LEFT;
    return p->entry.event.side == TY_SIDE_RIGHT || strcmp(p->word, "left") == 0;
}

static ty_status parse_key(parser *p) {
    p->entry.event.key = ty_key_named(next_word(p));
    return p->entry.event.key == TY_KEY_NONE ? expected(p, "a key's name") : finish(p);
}

static ty_status parse_pair(parser *p) {
    ty_vec2 *value = &p->entry.event.value;
    return read_number(p, &value->x) && read_number(p, &value->y) ? finish(p) : expected(p, "a number");
}

/* One number is the usual wheel; two are x and y. */
static ty_status parse_wheel(parser *p) {
    ty_vec2 *value = &p->entry.event.value;
    double first = 0, second = 0;
    if (!read_number(p, &first)) return expected(p, "a number");
    bool has_second = read_number(p, &second);
    if (!has_second && p->word[0]) return expected(p, "a number");
    *value = has_second ? (ty_vec2){first, second} : (ty_vec2){0, first};
    return finish(p);
}

static ty_status parse_stick(parser *p) {
    return read_side(p) ? parse_pair(p) : expected(p, "left or right");
}

static ty_status parse_trigger(parser *p) {
    if (!read_side(p)) return expected(p, "left or right");
    return read_number(p, &p->entry.event.value.x) ? finish(p) : expected(p, "a number");
}

/* The rest of the line, less a pair of double quotes round it. Long text makes several events. */
static ty_status parse_text(parser *p) {
    const char *text = p->rest + strspn(p->rest, BLANKS);
    size_t length = strlen(text);
    if (length >= 2 && text[0] == '"' && text[length - 1] == '"') {
        text++;
        length -= 2;
    }
    if (length == 0) return refuse(p, "expected some text; write a space as \" \"");
    ty_status status = TY_OK;
    for (size_t size = 0; length > 0 && status == TY_OK; text += size, length -= size) {
        size = ty_utf8_prefix(text, length, TY_INPUT_TEXT_SIZE - 1);
        memcpy(p->entry.event.text, text, size);
        p->entry.event.text[size] = '\0';
        status = add_entry(p);
    }
    return status;
}

static const struct {
    const char *word;
    ty_input_kind kind;
    ty_status (*parse)(parser *);
} EVENTS[] = {
    {"down", TY_INPUT_DOWN, parse_key},           {"up", TY_INPUT_UP, parse_key},
    {"mouse", TY_INPUT_MOUSE, parse_pair},        {"motion", TY_INPUT_MOTION, parse_pair},
    {"wheel", TY_INPUT_WHEEL, parse_wheel},       {"stick", TY_INPUT_STICK, parse_stick},
    {"trigger", TY_INPUT_TRIGGER, parse_trigger}, {"text", TY_INPUT_TEXT, parse_text},
    {"resize", TY_INPUT_RESIZE, parse_pair},
};

static ty_status end_line(parser *p) { return next_word(p)[0] ? expected(p, "nothing more") : TY_OK; }

static bool read_integer(parser *p, int64_t *integer) {
    char *end = NULL;
    errno = 0;
    *integer = strtoll(next_word(p), &end, 10);
    return end != p->word && *end == '\0' && errno == 0;
}

static ty_status parse_header(parser *p) {
    int64_t format = 0;
    if (!read_integer(p, &format) || format < 1) return expected(p, "the number of a format");
    if (format > TY_REPLAY_FORMAT) return refuse(p, "this replay is from a newer version of Tycho");
    p->replay->is_recording = true;
    return end_line(p);
}

static ty_status parse_seed(parser *p) {
    p->replay->has_seed = true;
    return read_integer(p, &p->replay->seed) ? end_line(p) : expected(p, "a whole number");
}

static ty_status parse_checksum(parser *p) {
    ty_replay *replay = p->replay;
    size_t count = replay->checksums.count;
    if (strlen(next_word(p)) != 16 || strspn(p->word, "0123456789abcdef") != 16)
        return expected(p, "16 hexadecimal digits");
    if (count && replay->checksums.items[count - 1].tick >= p->entry.tick)
        return refuse(p, "the checksums are out of order");
    if (!TY_RESERVE(replay->checksums, count + 1)) return TY_NO_MEMORY;
    replay->checksums.items[replay->checksums.count++] =
        (ty_replay_checksum){p->entry.tick, strtoull(p->word, NULL, 16)};
    return end_line(p);
}

static ty_status parse_event(parser *p) {
    if (strcmp(p->word, TY_REPLAY_HEADER) == 0) return parse_header(p);
    if (strcmp(p->word, "seed") == 0) return parse_seed(p);
    char *end = NULL;
    p->entry = (ty_replay_entry){.tick = strtoll(p->word, &end, 10)};
    if (*end != '\0' || p->entry.tick < 1) return expected(p, "a tick, counted from 1");
    if (p->entry.tick > p->replay->last_tick) p->replay->last_tick = p->entry.tick;
    if (strcmp(next_word(p), "checksum") == 0) return parse_checksum(p);
    if (strcmp(p->word, "end") == 0) return p->replay->end = p->entry.tick, end_line(p);
    for (size_t i = 0; i < TY_COUNT(EVENTS); i++) {
        if (strcmp(EVENTS[i].word, p->word) != 0) continue;
        p->entry.event.kind = EVENTS[i].kind;
        return EVENTS[i].parse(p);
    }
    return expected(p, "down, up, mouse, motion, wheel, stick, trigger, text, resize or end");
}

static ty_status parse_line(parser *p, const char *text, size_t length) {
    if (memchr(text, '\0', length)) return refuse(p, "this is not UTF-8 text");
    while (length > 0 && strchr(BLANKS, text[length - 1])) length--;
    if (length >= LINE_SIZE) return refuse(p, "the line is longer than 1023 bytes");
    char line[LINE_SIZE];
    memcpy(line, text, length);
    line[length] = '\0';
    p->rest = line;
    ty_status status = next_word(p)[0] ? parse_event(p) : TY_OK;
    p->rest = NULL;
    return status;
}

static int compare_entries(const void *a, const void *b) {
    const ty_replay_entry *first = a, *second = b;
    if (first->tick != second->tick) return first->tick < second->tick ? -1 : 1;
    return (first->order > second->order) - (first->order < second->order);
}

ty_status ty_replay_parse(const char *text, size_t size, ty_replay *replay, ty_replay_error *error) {
    *replay = (ty_replay){0};
    *error = (ty_replay_error){0};
    parser p = {.replay = replay, .error = error};
    ty_status status = TY_OK;
    for (size_t start = ty_byte_order_mark(text, size), end = 0; start < size && status == TY_OK;) {
        for (end = start; end < size && text[end] != '\n' && text[end] != '\r';) end++;
        error->line++;
        status = parse_line(&p, text + start, end - start);
        start = end + (end + 1 < size && text[end] == '\r' && text[end + 1] == '\n' ? 2 : 1);
    }
    if (status != TY_OK) ty_replay_free(replay);
    if (replay->count > 1) qsort(replay->items, replay->count, sizeof *replay->items, compare_entries);
    return status;
}

void ty_replay_free(ty_replay *replay) {
    free(replay->items);
    free(replay->checksums.items);
    *replay = (ty_replay){0};
}

ty_status ty_replay_feed(ty_replay *replay, int64_t tick, ty_input *input) {
    for (; replay->next < replay->count && replay->items[replay->next].tick <= tick; replay->next++) {
        ty_status status = ty_input_push(input, replay->items[replay->next].event);
        if (status != TY_OK) return status;
    }
    return TY_OK;
}

void ty_replay_write(FILE *file, int64_t tick, const ty_input_event *event) {
    size_t row = 0;
    while (EVENTS[row].kind != event->kind) row++;
    ty_status (*parse)(parser *) = EVENTS[row].parse;
    (void)fprintf(file, "%lld %s ", (long long)tick, EVENTS[row].word);
    if (parse == parse_stick || parse == parse_trigger)
        (void)fputs(event->side == TY_SIDE_LEFT ? "left " : "right ", file);
    if (parse == parse_key)
        (void)fprintf(file, "%s\n", ty_key_name(event->key));
    else if (parse == parse_text)
        (void)fprintf(file, "\"%s\"\n", event->text);
    else if (parse == parse_trigger)
        (void)fprintf(file, "%.17g\n", event->value.x);
    else
        (void)fprintf(file, "%.17g %.17g\n", event->value.x, event->value.y);
}
