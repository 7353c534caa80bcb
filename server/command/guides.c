#include "command/guides.h"
#include "common/text.h"
#include "sim/people/happiness.h"
#include <string.h>

static char *suggest_street(const World *world, const Quest *quest)
{
    Streets streets = {0};
    survey_streets(world, quest, &streets);
    const Point *at = streets.count ? streets.items[0].points : NULL;
    char *command = at ? text_format("build_road points=%.2f,%.2f;%.2f,%.2f;%.2f,%.2f", at[0].x,
                                     at[0].y, at[1].x, at[1].y, at[2].x, at[2].y)
                       : NULL;
    vec_free(&streets);
    return command;
}

char *suggest_room(const World *world, const Quest *quest, BuildingKind kind)
{
    Point lot;
    if (!survey_lot(world, quest, kind, &lot) ||
        (kind == BUILDING_PARK &&
         point_distance(lot, quest->near) > 0.8 * world->rules->land.park_reach_m))
        return suggest_street(world, quest);
    if (zone_for(kind))
        return text_format("zone points=%.0f,%.0f use=%s radius_m=%d", lot.x, lot.y,
                           enum_zone.values[zone_for(kind)], kind == BUILDING_HOUSE ? 50 : 24);
    return text_format("build_building at=%.2f,%.2f kind=%s", lot.x, lot.y,
                       enum_building_kind.values[kind]);
}

Row petition_raise(World *world, Row district, Concern concern)
{
    PetitionTable *petition = &world->petition;
    Row row = table_add(&petition->rows);
    petition->kind[row] = (uint8_t)concern;
    petition->flag[row] = concern_flag(concern);
    petition->district[row] = district + 1;
    petition->opened_day[row] = world_day(world);
    return row;
}

static void raise_guide(World *world, Row district, Concern guide)
{
    Luck luck = luck_for(world_seed(world), "guide", map_key(district, guide), world_day(world));
    Quest quest = {district, district_point(world, district), &luck};
    char *remedy = guide == CONCERN_FIRST_DISTRICT ? text_format("take_district")
                   : guide == CONCERN_FIRST_ROAD   ? suggest_street(world, &quest)
                                                   : suggest_room(world, &quest, BUILDING_HOUSE);
    PetitionTable *petition = &world->petition;
    Row row = petition_raise(world, district, guide);
    petition->x_m[row] = quest.near.x;
    petition->y_m[row] = quest.near.y;
    petition->remedy[row] = table_store_text(&petition->rows, remedy);
    free(remedy);
}

static bool has_done(const World *world, Row district, const char *command)
{
    FOR_ROWS (row, &world->deed) {
        if (world->deed.district[row] == district + 1 &&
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
        if (world->steward.district[row] != district + 1 || world->steward.guided[row])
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
    Concern guides[DISTRICTS_MAX] = {0};
    FOR_ROWS (district, &world->district)
        guides[district] = guide_for(world, district);
    FOR_ROWS (row, petition) {
        Concern *guide = &guides[petition->district[row] - 1];
        if (petition->kind[row] == *guide)
            *guide = CONCERN_NONE;
        else if (petition->kind[row] > CONCERN_NO_PARK)
            table_remove(&petition->rows, row);
    }
    FOR_ROWS (district, &world->district) {
        if (guides[district])
            raise_guide(world, district, guides[district]);
    }
}
