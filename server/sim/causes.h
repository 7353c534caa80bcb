/* server/sim/causes.h
 *
 * Chains of causes. Each system records what its decisions came down to, as a Cause in the row
 * concerned; a chain only follows those records from one row to the next. It changes nothing.
 */
#pragma once
#include "world/parking.h"

enum {
    CHAIN_MAX = 12
};

typedef struct {
    size_t count;
    Cause items[CHAIN_MAX];
} Why;

/* The first cause of one of a person's concerns, or NO_CAUSE if it has none beyond itself. */
Cause why_concern(const World *world, Row person, Concern concern);
/* The greater source of the dirt and noise at a building. */
Cause why_polluted(const World *world, Row building);
/* How a person caught the disease that they have, if that is still known. */
Cause why_illness(const World *world, Row person);
/* The shock that has raised what a good costs to make or to import, or NO_CAUSE. */
Cause why_dear(const World *world, Row good);
/* What is holding a vehicle up, if anything. It may be NO_ROW. */
Cause why_vehicle(const World *world, Row vehicle);
/* The table in which a reason's id is a row, or TABLES. */
TableId why_table(Reason reason);
/* Finds the row that a cause is about, or NO_ROW if it is about none. False if that row has gone.
 */
bool why_row(const World *world, Cause cause, Row *row);
/* Whether what was noted is still so. Most causes are noted once a day, and may lapse sooner. */
bool why_holds(const World *world, Cause cause);
/* The cause and all that lie behind it. */
Why why_chain(const World *world, Cause first_cause);
/* The same, as far as the state tables alone tell it. Memory holds only some of the history, so
 * whatever is written into the state must come from this. */
Why why_chain_of_state(const World *world, Cause first);

/* The lorry that carries a shipment, or NO_ROW. */
Row why_lorry(const World *world, Id shipment);
/* The vehicle at the head of the queue that this one is in, and how many are ahead of it. */
Row why_queue_head(const World *world, Row vehicle, uint32_t *ahead);
/* That it is held up at the junction at a road's end. */
Cause why_delayed_on(const World *world, const Road *road);
/* The latest standing deed of this command there, or NO_CAUSE. */
Cause why_deed_in(const World *world, const char *command, Row district);
Cause why_deed_near(const World *world, const char *command, Point near, double reach_m);
Cause why_deed_at(const World *world, const char *command, Row node);

/* Why the town has too few who qualify for a process. */
Cause why_unskilled(const World *world, Row row);

/* Drivers mind parking further than this from the door. */
#define FAR_PARKING_M 150.0

/* The deed that set the fee of a place near this point, if that is known. */
Cause why_parking_fee(const World *world, Parking parking, Point at);
/* What lies behind one of the reasons that are about parking at a building. */
Cause why_parking_next(const World *world, Reason reason, Row building);
