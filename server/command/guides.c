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

static void raise_guide(World *world, Row district, Concern guide)
{
    Row row = petition_raise(world, district, guide);
    world->petition.x_m[row] = world->district.x_m[district];
    world->petition.y_m[row] = world->district.y_m[district];
    remedy_update(world, row);
}

static bool has_done(const World *world, Row district, const char *command)
{
    FOR_ROWS (row, &world->deed) {
        if (world->deed.district[row] == district_id(district) &&
            strcmp(text_of(world, deed, command, row), command) == 0 &&
            steward_named(world, text_of(world, deed, player, row)) != NO_ROW)
            return true;
    }
    return false;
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
        guide = !has_done(world, district, "build_road")
                    ? CONCERN_FIRST_ROAD
                    : (!has_done(world, district, "zone") ? CONCERN_FIRST_ZONE : CONCERN_NONE);
        world->steward.guided[row] = guide == CONCERN_NONE;
    }
    return guide;
}

void guides_update(World *world)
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
        else if (petition->kind[row] >= CONCERN_DEBT && !petition->remedy[row].size)
            remedy_update(world, row);
        *guide = false;
    }
    FOR_ROWS (district, &world->district) {
        for (Concern guide = CONCERN_FIRST_DISTRICT; guide < CONCERNS; guide++) {
            if (wanted[district][guide])
                raise_guide(world, district, guide);
        }
    }
}
