/* server/sim/economy/enterprise.h
 *
 * Companies are founded where demand outgrows those that there are, and close when they fail or
 * their owner goes.
 */
#pragma once
#include "sim/economy/companies.h"

/* Each returns how many. Founding also says which premises the town wants built. */
uint32_t enterprise_close(World *world);
uint32_t enterprise_found(World *world);
