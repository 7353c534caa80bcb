/* server/command/deeds.h
 *
 * Lookups and refunds over the deeds on record.
 */
#pragma once
#include "command/handlers.h"

bool deed_is_by(const World *world, Row deed, const char *player);
/* The player's last deed before this row that still stands, or NO_ROW. */
Row deed_before(const World *world, const char *player, Row row);
/* Has a firm pay for it. The money waits for the builders as a district's would. */
void deed_charge_firm(World *world, Row deed, Row firm, Cost cost);
/* Gives back this share of what an open deed cost. The builders get the rest. */
void deed_refund(World *world, Row deed, double share);

/* Whether it has not been taken back. */
static inline bool deed_stands(const World *world, Row deed)
{
    return world->deed.state[deed] == DEED_OPEN || world->deed.state[deed] == DEED_PAID;
}

static inline Point deed_site(const World *world, Row deed)
{
    return (Point){world->deed.x_m[deed], world->deed.y_m[deed]};
}

/* Where plots may have gained or lost room by a change to the roads. */
static inline Box deed_surroundings(const World *world, Row deed)
{
    return box_around(deed_site(world, deed), 300);
}
