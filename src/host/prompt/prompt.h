/* The prompt. */
#pragma once

#include "host/host.h"

/* Reads and runs lines until the input ends or the game quits. */
void ty_prompt_run(ty_host *host);
