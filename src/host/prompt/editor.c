#include "host/prompt/editor.h"

#include <string.h>
#include <wchar.h>

#include "host/game.h"
#include "host/prompt/history.h"
#include "host/prompt/terminal.h"

static ty_editor *editor_of(EditLine *line) {
    ty_editor *editor = NULL;
    el_get(line, EL_CLIENTDATA, &editor);
    return editor;
}

static const char *prompt_text(EditLine *line) { return editor_of(line)->prompt; }

static int rows_above_cursor(const ty_editor *editor) {
    const LineInfoW *typed = el_wline(editor->line);
    int columns = ty_terminal_columns(), column = (int)strlen(editor->prompt), rows = 0;
    for (const wchar_t *c = typed->buffer; c < typed->cursor; c++) {
        int width = *c == '\t' ? 8 - column % 8 : wcwidth(*c) < 0 ? 2 : wcwidth(*c);
        column += width;
        if (*c != '\n' && column < columns) continue;
        column = *c != '\n' && column > columns ? width : 0;
        rows++;
    }
    return rows;
}

static void hide_line(void *data) {
    ty_editor *editor = data;
    if (editor->is_hidden) return;
    editor->is_hidden = true;
    FILE *output = ty_terminal_output();
    locale_t outer = uselocale(editor->utf8);
    int rows = ty_terminal_is_dumb() ? 0 : rows_above_cursor(editor);
    uselocale(outer);
    if (rows > 0) (void)fprintf(output, "\033[%dA", rows);
    (void)fputs(ty_terminal_is_dumb() ? "\n" : "\r\033[J", output);
    (void)fflush(output);
}

static void show_line(ty_editor *editor) {
    if (ty_terminal_was_disturbed()) {
        hide_line(editor);
        el_resize(editor->line);
    }
    ty_terminal_end_line();
    if (editor->is_hidden) el_set(editor->line, EL_REFRESH);
    editor->is_hidden = false;
}

/* Bytes that are no character are dropped. */
static int read_character(EditLine *line, wchar_t *character) {
    ty_editor *editor = editor_of(line);
    for (mbstate_t state = {0};;) {
        uselocale(LC_GLOBAL_LOCALE);
        int byte = ty_reader_next(editor->reader);
        uselocale(editor->utf8);
        show_line(editor);
        if (byte == TY_READ_LATER) continue;
        if (byte < 0) {
            editor->outcome = byte;
            *character = L'\0';
            return -1;
        }
        bool in_character = !mbsinit(&state);
        size_t used = mbrtowc(character, &(char){(char)byte}, 1, &state);
        if (used == 1) return 1;
        if (used != (size_t)-1) continue;
        state = (mbstate_t){0};
        if (in_character) editor->reader->next--; /* it may begin the next one */
    }
}

static int complete_in_lua(lua_State *L) {
    ty_editor *editor = lua_touserdata(L, 1);
    const LineInfo *typed = el_line(editor->line);
    lua_pushlstring(L, typed->buffer, (size_t)(typed->cursor - typed->buffer));
    lua_pushinteger(L, ty_terminal_columns());
    ty_call_script(L, "prompt", "complete", 2, 2);
    if (lua_isstring(L, -1)) (void)fputs(lua_tostring(L, -1), stdout);
    el_insertstr(editor->line, lua_tostring(L, -2));
    return 0;
}

/* A tab that arrives with more text behind it is the layout of something pasted. */
static bool is_pasted_tab(const ty_reader *reader) {
    size_t next = reader->next;
    while (next < reader->count && reader->bytes[next] == '\t') next++;
    return next < reader->count && reader->bytes[next] >= ' ' && !strchr("(.:)", reader->bytes[next]);
}

static unsigned char on_tab(EditLine *line, int key) {
    (void)key;
    ty_editor *editor = editor_of(line);
    const LineInfoW *typed = el_wline(line);
    if (typed->cursor == typed->buffer || wcschr(L" \t\n", typed->cursor[-1]))
        el_insertstr(line, "  ");
    else if (is_pasted_tab(editor->reader))
        el_insertstr(line, "\t");
    else
        ty_game_try(editor->reader->host, complete_in_lua, editor);
    show_line(editor);
    return CC_REFRESH;
}

static void bind_keys(EditLine *line) {
    static const char *const KEYS[][2] = {
        {"^I", "tycho-complete"},      {"^R", "em-inc-search-prev"},  {"^W", "ed-delete-prev-word"},
        {"\033[1;5C", "em-next-word"}, {"\033[1;5D", "ed-prev-word"}, {"\033[3~", "ed-delete-next-char"},
        {"\033[1~", "ed-move-to-beg"}, {"\033[4~", "ed-move-to-end"},
    };
    el_set(line, EL_EDITOR, "emacs");
    el_set(line, EL_ADDFN, "tycho-complete", "Complete a name", on_tab);
    for (size_t i = 0; i < TY_COUNT(KEYS); i++) el_set(line, EL_BIND, KEYS[i][0], KEYS[i][1], NULL);
}

static void configure(ty_editor *editor) {
    el_set(editor->line, EL_CLIENTDATA, editor);
    el_set(editor->line, EL_PROMPT, prompt_text);
    el_set(editor->line, EL_HIST, history, editor->history);
    el_wset(editor->line, EL_GETCFN, read_character);
    bind_keys(editor->line);
    el_source(editor->line, NULL);
}

bool ty_editor_open(ty_editor *editor, ty_reader *reader) {
    *editor = (ty_editor){.reader = reader, .prompt = "", .history = ty_history_load()};
    editor->utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    locale_t outer = uselocale(editor->utf8);
    editor->line = el_init("tycho", stdin, ty_terminal_output(), ty_terminal_output());
    bool is_open = editor->line && editor->history;
    if (is_open) configure(editor);
    uselocale(outer);
    return is_open;
}

void ty_editor_close(ty_editor *editor) {
    if (editor->line) el_end(editor->line);
    if (editor->history) history_end(editor->history);
    if (editor->utf8) freelocale(editor->utf8);
}

int ty_editor_line(ty_editor *editor, const char *prompt, ty_line *line) {
    editor->prompt = prompt;
    editor->outcome = 0;
    ty_terminal_end_line();
    ty_terminal_on_output(hide_line, editor);
    int count = 0;
    uselocale(editor->utf8);
    const char *text = el_gets(editor->line, &count);
    uselocale(LC_GLOBAL_LOCALE);
    ty_terminal_on_output(NULL, NULL);
    if (text && count > 0 && editor->outcome == 0) {
        size_t length = strlen(text);
        return ty_line_append(line, text, length - (length > 0 && text[length - 1] == '\n')) ? 0
                                                                                             : TY_READ_END;
    }
    (void)fputs(editor->outcome == TY_READ_CANCEL ? "^C\n" : "\n", ty_terminal_output());
    return editor->outcome == TY_READ_CANCEL ? TY_READ_CANCEL : TY_READ_END;
}
