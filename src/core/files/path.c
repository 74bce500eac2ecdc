#include "core/files/path.h"

#include <string.h>

static size_t without_last_name(const char *text, size_t length) {
    while (length > 0 && text[--length] != '/') continue;
    return length;
}

const char *ty_path_clean(const char *text, ty_path *path) {
    if (text[0] == '/' || text[0] == '\\') return "it is absolute, and paths start at the game's folder";
    size_t length = 0;
    for (size_t size = 0; *text; text += size + (text[size] != '\0')) {
        size = strcspn(text, "/\\");
        if (size == 0 || (size == 1 && text[0] == '.')) continue;
        if (size == 2 && text[0] == '.' && text[1] == '.') {
            if (length == 0) return "'..' leads outside the game's folder";
            length = without_last_name(path->text, length);
            continue;
        }
        if (length + size + 2 > sizeof path->text) return "it is too long";
        if (length > 0) path->text[length++] = '/';
        memcpy(path->text + length, text, size);
        length += size;
    }
    path->text[length] = '\0';
    return NULL;
}
