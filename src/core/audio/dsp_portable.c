#define LANES 4
#define TARGET
#include "core/audio/dsp_loops.h"

const ty_dsp *ty_dsp_portable(void) { return &LOOPS; }
