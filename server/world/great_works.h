/* server/world/great_works.h
 *
 * What the great works do for each district. A work's row is its kind, and a district's *cover* is
 * the share of its residents who have a place in it.
 */
#pragma once
#include "world/society.h"

/* A harbour or a depot raises exports by this many times its gain. */
#define EXPORT_GAIN 5

/* The firms that the great university serves follow methods this many levels beyond their staff's,
 * times its gain. */
#define ADVICE_LEVELS 50
/* Its scholars find each of those firms this many better methods a year, times its gain. */
#define SCHOLAR_FINDS_PER_YEAR 0.5

static inline const GreatWorkRules *work_rules(const World *world, Row work)
{
    return &world->rules->great_work[work];
}

static inline BuildingKind work_building_kind(Row work)
{
    return work == WORK_STATION ? BUILDING_STATION : BUILDING_UNIVERSITY + work;
}

/* NO_ROW while it has no site. */
static inline Row work_building(const World *world, Row work)
{
    return find_of(world, building, world->great_work.building[work]);
}

/* Such as "freight depot". */
static inline const char *work_name(Row work)
{
    static const char *const names[GREAT_WORKS] = {"great university", "hospital", "harbour",
                                                   "freight depot", "main station"};
    return names[work];
}

/* The column of district. A town has a harbour or a depot, so those share one. */
static inline double *work_covers(const World *world, Row work)
{
    return work == WORK_UNIVERSITY ? world->district.university_cover
           : work == WORK_HOSPITAL ? world->district.hospital_cover
           : work == WORK_STATION  ? world->district.station_cover
                                   : world->district.freight_cover;
}

static inline bool work_is_open(const World *world, Row work)
{
    return world->great_work.state[work] == WORK_OPEN;
}

/* Whichever of the harbour and the depot the town has, if it has one. */
static inline Row freight_work(const World *world)
{
    return world->great_work.state[WORK_HARBOUR] ? WORK_HARBOUR : WORK_DEPOT;
}

/* One plus a work's gain, as far as it covers the district of the building with this id. */
static inline double work_factor(const World *world, Row work, Id building)
{
    if (!work_is_open(world, work))
        return 1;
    Row district = building_district(world, row_of(world, building, building));
    return 1 + work_rules(world, work)->gain * work_covers(world, work)[district];
}

static inline double works_happiness(const World *world, Row district)
{
    double points = 0;
    for (Row work = 0; work < GREAT_WORKS; work++) {
        if (work_is_open(world, work))
            points += work_rules(world, work)->happiness * work_covers(world, work)[district];
    }
    return points;
}
