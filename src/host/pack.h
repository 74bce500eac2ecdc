/* A packed game: the program, with a zip of the game after it. */
#pragma once

#define TY_OWN_PROGRAM "/proc/self/exe"

/* tycho pack GAME -o FILE. Returns the exit status. */
int ty_pack(int argc, char **argv);
