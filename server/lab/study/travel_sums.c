#include "lab/study/travel_sums.h"
#include "sim/travel/records.h"
#include "world/society.h"

TravelSums travel_sums_new(const World *town)
{
    return (TravelSums){town, .volumes = memory_new(town->link.rows.end, sizeof(double))};
}

void travel_sums_free(TravelSums *sums)
{
    journey_costs_free(&sums->costs);
    free(sums->volumes);
}

static void add_journeys(TravelSums *sums, const World *world)
{
    const JourneyTable *journey = &world->journey;
    TravelTotals *totals = &sums->totals;
    FOR_ROWS (row, journey) {
        totals->co2_g += journey->co2_g[row];
        if (!journey->person[row]) {
            totals->other_journeys++;
            totals->others_s += journey->duration_s[row];
            continue;
        }
        totals->journeys[journey->mode[row]]++;
        totals->travelled_s += journey->duration_s[row];
    }
}

/* Buses make no journeys, so theirs is taken from the links that they drove. */
static void add_buses(TravelSums *sums, const World *world, const Map *counts)
{
    const DriveTable *drive = &world->drive;
    FOR_ROWS (row, drive) {
        if (drive->kind[row] != VEHICLE_BUS)
            continue;
        Route route = table_route(&drive->rows, drive->route[row]);
        FOR_EACH (leg, &route) {
            Row link = find_of(world, link, abs(*leg)),
                count = find_of(world, link_count, map_get(counts, (uint32_t)*leg));
            if (link == NO_ROW || count == NO_ROW)
                continue;
            double metres = world->link.length_m[link];
            sums->totals.co2_g +=
                vehicle_co2_g(world, VEHICLE_BUS, metres,
                              metres * 3.6 / most(world->link_count.mean_speed_kmh[count], 1));
        }
    }
}

void travel_sums_add_hour(void *context, const World *world)
{
    TravelSums *sums = context;
    const LinkCountTable *count = &world->link_count;
    Map counts = {0};
    FOR_ROWS (row, count) {
        Leg leg = (Leg)count->link[row];
        map_set(&counts, (uint32_t)(count->direction[row] == DIRECTION_FORWARD ? leg : -leg),
                count->rows.id[row]);
        Row now = find_of(world, link, leg), at_first = find_of(sums->town, link, leg);
        if (now != NO_ROW)
            sums->totals.vehicle_m += count->vehicles[row] * (double)world->link.length_m[now];
        if (at_first != NO_ROW)
            sums->volumes[at_first] += count->vehicles[row];
    }
    add_journeys(sums, world);
    journey_costs_add(&sums->costs, world, sums->town);
    add_buses(sums, world, &counts);
    map_free(&counts);
}
