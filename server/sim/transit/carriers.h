/* server/sim/transit/carriers.h
 *
 * What carries a run: a vehicle in traffic, a train, or a ferry that is only a time. Private to
 * sim/transit/.
 */
#pragma once
#include "sim/rail/trains.h"
#include "sim/traffic/router.h"
#include "world/transit.h"

typedef enum {
    BROUGHT_NONE,
    BROUGHT_TO_CALL,
    BROUGHT_SOON,
} Brought;

typedef struct {
    /* Brings one for a run, to the run's call or else to the first later one that it can. */
    Brought (*bring)(World *world, Row run);
    /* Sends it from the run's call, and returns the call that it makes for: the next that it can
     * reach, or NO_ROW. `arrival_tick` is left alone if traffic decides that. */
    Row (*send)(Router *router, World *world, Row run, int64_t *arrival_tick);
    void (*take_away)(World *world, Row run);
    Point (*point)(const World *world, Row run);
} Carrier;

const Carrier *carrier_of(const World *world, Row run);

static inline TrainKind train_kind_of(TransitMode mode)
{
    return mode == TRANSIT_TRAM    ? TRAIN_TRAM
           : mode == TRANSIT_METRO ? TRAIN_METRO
                                   : TRAIN_MAIN_LINE;
}

/* Parks a bus or tram where it has arrived, until it is sent on. */
void street_vehicle_halt(World *world, Row vehicle_row);
