/* server/sim/people/pairing.h
 *
 * How households form: people pair up, part, and leave their parents.
 */
#pragma once
#include "sim/people/households.h"

void pairing_pass(World *world, Slice slice);
