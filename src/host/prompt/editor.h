/* Line editing, by libedit. It asks for one character at a time, and the game runs while it waits. */
#pragma once

#include <histedit.h>
#include <locale.h>

#include "host/prompt/reader.h"

typedef struct {
    ty_reader *reader;
    EditLine *line;
    History *history;
    locale_t utf8; /* in force only inside libedit: Lua and SDL both act otherwise outside the C locale */
    const char *prompt;
    int outcome; /* why the reading stopped short */
    bool is_hidden;
} ty_editor;

/* For an open terminal. False when out of memory; close it either way. */
bool ty_editor_open(ty_editor *editor, ty_reader *reader);
void ty_editor_close(ty_editor *editor);

/* As ty_reader_line. */
int ty_editor_line(ty_editor *editor, const char *prompt, ty_line *line);
