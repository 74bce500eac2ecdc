/* What a mod uses of the host's services. The game has no account, and no such limits. */
#pragma once

#include <stddef.h>

typedef enum { TY_USE_BODIES, TY_USE_VOICES, TY_USE_CANVASES, TY_USE_SHADERS, TY_USE_SPEECH, TY_USES } ty_use;

typedef struct ty_account {
    size_t counts[TY_USES];
    size_t bytes; /* of the things counted */

    /* After a count has risen. It returns; a mod that is over a limit is stopped a moment later. */
    void (*counted)(struct ty_account *);
    /* Before the mod takes memory outside Lua. It does not return if that is too much. */
    void (*charging)(struct ty_account *, size_t bytes);
} ty_account;
