/* Moves the nodes of a tree part of the way to other transforms, several side by side. */
#pragma once

#include "core/transform/hierarchy.h"

/* A rotation for each node, at a size that is safe to square, and how far to go to it: from 0 to 1. */
typedef struct {
    ty_array toward;
    double *fractions;
} ty_turns;

/* With every fraction 0. It borrows the tree's world matrices, so it lasts until those are next read. */
ty_turns ty_turns_for(ty_hierarchy *tree);

/* By slerp, the short way. The ends are exact, and a rotation that is already there keeps its bits. */
void ty_hierarchy_turn(ty_hierarchy *tree, const ty_turns *turns);
