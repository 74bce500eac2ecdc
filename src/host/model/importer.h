/* Reads models through assimp, which trusts its input: damaged files can crash it, or have it take any amount
 * of time and memory. So it runs in a child process, within limits, and asks this one for each file. */
#pragma once

#include "bindings/model/service.h"

extern ty_model_service ty_model_importer;
