/* tycho new: a game or a mod to start from, with what an editor needs to know Tycho. */
#pragma once

/* argv[0] is "new". Returns the exit status. */
int ty_scaffold(int argc, char **argv);
