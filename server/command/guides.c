#include "command/guides.h"
#include "command/precautions.h"
#include "command/remedies.h"
#include "sim/economy/public_debt.h"
#include "sim/life/happiness.h"
#include <string.h>

Row petition_raise(World *world, Row district, Concern concern)
{
    PetitionTable *petition = &world->petition;
    Row row = table_add(&petition->rows);
    petition->kind[row] = (uint8_t)concern;
    petition->flag[row] = concern_flag(concern);
    petition->district[row] = district_id(district);
    petition->opened_day[row] = world_day(world);
    return row;
}

/* Returns whether it has a remedy. */
static bool raise_guide(World *world, Row district, Concern guide)
{
    Row row = petition_raise(world, district, guide);
    world->petition.x_m[row] = world->district.x_m[district];
    world->petition.y_m[row] = world->district.y_m[district];
    remedy_update(world, row);
    return world->petition.remedy[row].size;
}

/* With no command, whether they have done anything there. */
static bool has_done(const World *world, Row district, const char *command)
{
    FOR_ROWS (row, &world->deed) {
        if (world->deed.district[row] == district_id(district) &&
            (!command || strcmp(text_of(world, deed, command, row), command) == 0) &&
            steward_named(world, text_of(world, deed, player, row)) != NO_ROW)
            return true;
    }
    return false;
}

static Row guide_standing(const World *world, Row district, Concern guide)
{
    FOR_ROWS (row, &world->petition) {
        if (world->petition.kind[row] == guide &&
            world->petition.district[row] == district_id(district))
            return row;
    }
    return NO_ROW;
}

/* A district that has no room for a street goes on to zoning. With no room for that either, the
 * advice is to look after what is there, and any deed will do. */
static Concern next_step(const World *world, Row district)
{
    Row road = guide_standing(world, district, CONCERN_FIRST_ROAD),
        zone = guide_standing(world, district, CONCERN_FIRST_ZONE);
    if (!has_done(world, district, "build_road") && zone == NO_ROW &&
        (road == NO_ROW || world->petition.remedy[road].size))
        return CONCERN_FIRST_ROAD;
    bool built_up = zone != NO_ROW && !world->petition.remedy[zone].size;
    return has_done(world, district, built_up ? NULL : "zone") ? CONCERN_NONE : CONCERN_FIRST_ZONE;
}

/* A steward is guided one step at a time, until they have taken each once. */
static Concern guide_for(World *world, Row district)
{
    if (world->season.rows.count || !world->district.population[district])
        return CONCERN_NONE;
    if (!world->steward.rows.count)
        return district == 0 ? CONCERN_FIRST_DISTRICT : CONCERN_NONE;
    Concern guide = CONCERN_NONE;
    FOR_ROWS (row, &world->steward) {
        if (world->steward.district[row] != district_id(district) || world->steward.guided[row])
            continue;
        guide = next_step(world, district);
        world->steward.guided[row] = guide == CONCERN_NONE;
    }
    return guide;
}

/* Returns whether a street was asked for where there is no room for one. */
static bool guides_renew(World *world)
{
    PetitionTable *petition = &world->petition;
    bool wanted[DISTRICTS_MAX][CONCERNS] = {0}, unready[DISTRICTS_MAX] = {0};
    if (world->steward.rows.count)
        precautions_due(world, unready);
    FOR_ROWS (district, &world->district) {
        bool heard = district_has_steward(world, district);
        wanted[district][guide_for(world, district)] = true;
        wanted[district][CONCERN_DEBT] = heard && debt_is_worrying(world, district);
        wanted[district][CONCERN_FORECAST] = heard && unready[district];
    }
    FOR_ROWS (row, petition) {
        bool *guide = &wanted[district_row(petition->district[row])][petition->kind[row]];
        if (!*guide && !petition->flag[row])
            table_remove(&petition->rows, row);
        else if (petition->kind[row] == CONCERN_DEBT ||
                 (petition->kind[row] == CONCERN_FORECAST && !petition->remedy[row].size))
            remedy_update(world, row);
        *guide = false;
    }
    bool stuck = false;
    FOR_ROWS (district, &world->district) {
        for (Concern guide = CONCERN_FIRST_DISTRICT; guide < CONCERNS; guide++) {
            if (wanted[district][guide])
                stuck |= !raise_guide(world, district, guide) && guide == CONCERN_FIRST_ROAD;
        }
    }
    return stuck;
}

void guides_update(World *world)
{
    if (guides_renew(world))
        guides_renew(world);
}
