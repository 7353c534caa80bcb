/* server/sim/economy/companies.h
 *
 * Companies open in empty buildings where the labour plan lacks places, and hire by skill and
 * distance.
 */
#pragma once
#include "world/world.h"

/* Retires the old, opens companies and gives jobs to those who have none. */
void companies_staff(World *world);
/* Closes the company in this building, if there is one. */
void companies_close(World *world, Id building);

static inline const ProcessRules *company_process(const World *world, Row company)
{
    return &world->rules->process.items[world->company.process[company] - 1];
}
