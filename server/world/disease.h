/* server/world/disease.h
 *
 * Lookups over illnesses, immunity and shutdowns, and their invariants. A disease's row is its
 * position in the rules, and a strain's is its id less one, as neither is ever removed.
 */
#pragma once
#include "world/society.h"

enum {
    STRAINS_MAX = 10000,
};

bool disease_check(const World *world, Error *error);
/* Fills the indexes of tables that have passed that check. */
void disease_open(World *world);

/* Ignores letter case. The error lists the names. */
bool disease_named(const World *world, const char *name, Row *disease, Error *error);
/* The row of infection that records an illness, or NO_ROW if it is no longer in memory. */
Row infection_of(const World *world, int64_t illness);
/* NO_ROW if no disease has touched the district. */
Row toll_of(const World *world, Row district);
/* The row of carry by which this player holds someone, or NO_ROW. */
Row carry_held_by(const World *world, const char *player);

/* Days since the start of day 0. */
static inline double world_days(const World *world)
{
    return world_day(world) + (double)world->world.day_tick[0] / world->world.day_ticks[0];
}

static inline Row strain_disease(const World *world, Id strain)
{
    return world->strain.disease[strain - 1] - 1;
}

static inline const DiseaseRules *strain_rules(const World *world, Id strain)
{
    return &world->rules->disease.items[strain_disease(world, strain)];
}

/* Each of these three may give NO_ROW. */
static inline Row illness_of(const World *world, Row person)
{
    return world->illness.rows.count ? find_of(world, illness, world->person.illness[person])
                                     : NO_ROW;
}

static inline Row immunity_of(const World *world, Row person, Row disease)
{
    return find_of(world, immunity,
                   map_get(&world->immunity_ids, map_key(world->person.rows.id[person], disease)));
}

static inline Row shutdown_of(const World *world, Id building)
{
    return world->shutdown.rows.count
               ? find_of(world, shutdown, map_get(&world->shutdown_ids, building))
               : NO_ROW;
}

static inline Row illness_person(const World *world, Row illness)
{
    return row_of(world, person, world->illness.person[illness]);
}

static inline bool illness_is_sociable(const World *world, Row illness)
{
    return world->strain.sociable[world->illness.strain[illness] - 1];
}

/* Whether a person's disease, if any, has got this far. */
static inline bool has_reached(const World *world, Row person, IllnessStage stage)
{
    Row illness = illness_of(world, person);
    return illness != NO_ROW && world->illness.stage[illness] >= stage;
}

/* They have a clinic's bed, or are on their way to it. */
static inline bool has_bed(const World *world, Row person)
{
    return world->person.errand[person] == ERRAND_WARD;
}

static inline bool lacks_bed(const World *world, Row illness)
{
    return world->illness.severity[illness] == SEVERITY_SEVERE &&
           world->illness.stage[illness] == ILLNESS_IN_BED &&
           !has_bed(world, illness_person(world, illness));
}

/* Whether their illness or a quarantine keeps them in. */
static inline bool is_confined(const World *world, Row person)
{
    return has_reached(world, person, ILLNESS_IN_BED) ||
           shutdown_of(world, world->person.home[person]) != NO_ROW;
}
