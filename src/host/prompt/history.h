/* The prompt's history, which lasts in $XDG_STATE_HOME/tycho/history. A file that cannot be written is
 * no error: the history then lasts for the run. */
#pragma once

#include <histedit.h>

/* NULL when out of memory. */
History *ty_history_load(void);

void ty_history_add(History *entries, const char *entry);
