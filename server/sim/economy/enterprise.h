/* server/sim/economy/enterprise.h
 *
 * Companies are founded where demand outgrows those that there are, and close when they fail or
 * their owner goes.
 */
#pragma once
#include "sim/economy/companies.h"
#include "sim/slice.h"

void enterprise_close(World *world, Slice slice);
/* It also says which premises the town wants built. */
void enterprise_found(World *world);
