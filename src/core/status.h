/* What a core function returns when it can fail. After a failure its object is as it was. */
#pragma once

typedef enum {
    TY_OK,
    TY_NO_MEMORY,
    TY_INVALID, /* an argument makes no sense */
    TY_STALE,   /* an id names something that is gone */
    TY_LIMIT,   /* past a documented limit */
} ty_status;
