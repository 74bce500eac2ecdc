#include "host/audio/sofa.h"

#include <mysofa.h>
#include <stdlib.h>

/* The rate of the default set. Asking for another would have the library resample it, slowly. */
static const float MEASURED_RATE = 44100;

static ty_hrtf *convert(const struct MYSOFA_HRTF *set) {
    ty_vec3 *directions = malloc(set->M * sizeof *directions);
    if (!directions) return NULL;
    for (size_t i = 0; i < set->M; i++) {
        const float *source = set->SourcePosition.values + 3 * i; /* x ahead, y left, z up */
        directions[i] = ty_vec3_normalize((ty_vec3){-source[1], source[0], source[2]});
    }
    ty_hrtf_measurements measured = {set->M, set->N, MEASURED_RATE, directions, set->DataIR.values};
    ty_hrtf *hrtf = NULL;
    ty_hrtf_create(&measured, &hrtf);
    free(directions);
    return hrtf;
}

ty_hrtf *ty_sofa_load(void) {
    int taps = 0, error = 0;
    struct MYSOFA_EASY *file = mysofa_open_no_norm(NULL, MEASURED_RATE, &taps, &error);
    if (!file) return NULL;
    ty_hrtf *hrtf = convert(file->hrtf);
    mysofa_close(file);
    return hrtf;
}
