/* server/sim/life/pairing.h
 *
 * How households form: people pair up, part, and leave their parents.
 */
#pragma once
#include "sim/life/households.h"

void pairing_pass(World *world, Slice slice);
