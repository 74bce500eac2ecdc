/* The golden checksums, with a copy of the physics that is built without optimisation or SSE intrinsics. */
#include "tests/core/physics/golden_test.c" // NOLINT(bugprone-suspicious-include)
