/* The invariants that span columns and tables. */
#include "world/check.h"
#include "world/disease.h"
#include "world/plans.h"
#include "world/records.h"
#include "world/roads.h"
#include "world/society.h"
#include "world/travellers.h"
#include <string.h>

bool check_broken(Error *error, const Table *table, Row row, const char *what)
{
    return error_set(error, "%s %u: %s", table->info->name, table->id[row], what);
}

bool check_rows(const World *world, const Table *table, RowFault *fault_of, Error *error)
{
    Map seen = {0};
    bool ok = true;
    for (Row row = table_next(table, 0); ok && row < table->end; row = table_next(table, row + 1)) {
        const char *fault = fault_of(world, row, &seen);
        ok = !fault || check_broken(error, table, row, fault);
    }
    map_free(&seen);
    return ok;
}

static bool check_clock(const World *world, Error *error)
{
    if (world->world.rows.count != 1)
        return error_set(error, "the world table must have one row");
    return world->world.day_tick[0] < world->world.day_ticks[0] ||
           check_broken(error, &world->world.rows, 0, "day_tick is not below day_ticks");
}

/* Each of the rules' structs starts with its name. */
static bool check_names(const Table *table, const Span *names, const void *declared, size_t count,
                        size_t stride, Error *error)
{
    bool same = table->count == count;
    for (Id id = 1; same && id <= count; id++) {
        Row row = table_find(table, id);
        same = row != NO_ROW && strcmp(table_text(table, names[row]),
                                       (const char *)declared + (id - 1) * stride) == 0;
    }
    return same ||
           error_set(error, "the %s table does not match the rule table", table->info->name);
}

static bool check_catalogues(const World *world, Error *error)
{
    const Rules *rules = world->rules;
    return check_names(&world->skill.rows, world->skill.name, rules->skills.names.items, SKILLS,
                       RULE_TEXT_SIZE, error) &&
           check_names(&world->good.rows, world->good.name, rules->good.items, rules->good.count,
                       sizeof(GoodRules), error) &&
           check_names(&world->disease.rows, world->disease.name, rules->disease.items,
                       rules->disease.count, sizeof(DiseaseRules), error) &&
           check_names(&world->process.rows, world->process.name, rules->process.items,
                       rules->process.count, sizeof(ProcessRules), error);
}

static bool check_roads(const World *world, Map *linked, Error *error)
{
    const LinkTable *link = &world->link;
    FOR_ROWS (row, link) {
        Segment segment = link_segment(world, row);
        if (link->from_node[row] == link->to_node[row])
            return check_broken(error, &link->rows, row, "both ends are the same node");
        if (fabs(link->length_m[row] - point_distance(segment.a, segment.b)) > 0.011)
            return check_broken(error, &link->rows, row,
                                "length_m is not the distance of its nodes");
        const Style *style = link_style(world, row);
        if (style->up.count && !style->down.count && !link->oneway[row])
            return check_broken(error, &link->rows, row,
                                "its style has no lane back, so it is oneway");
        if (link->right_of_way_m[row] < style->width_m - 0.001)
            return check_broken(error, &link->rows, row,
                                "its style is wider than its right of way");
        map_set(linked, link->from_node[row], 1);
        map_set(linked, link->to_node[row], 1);
    }
    FOR_ROWS (row, &world->node) {
        if (!map_get(linked, world->node.rows.id[row]))
            return check_broken(error, &world->node.rows, row, "has no link");
        SignalPlan plan;
        if (world->node.signal_plan[row].size &&
            !signal_plan_parse(table_text(&world->node.rows, world->node.signal_plan[row]), &plan,
                               error))
            return error_context(error, "node %u, signal_plan", world->node.rows.id[row]);
    }
    return true;
}

static bool check_buildings(const World *world, Error *error)
{
    const BuildingTable *building = &world->building;
    FOR_ROWS (row, building) {
        Row link = table_find(&world->link.rows, building->link[row]);
        if (building->door_m[row] > (link == NO_ROW ? 0 : world->link.length_m[link]))
            return check_broken(error, &building->rows, row,
                                "door_m is beyond the end of its link");
        if (!boxes_touch(ring_box(building_footprint(world, row)),
                         box_around(building_point(world, row), 0)))
            return check_broken(error, &building->rows, row, "its centre is outside its footprint");
        Row whole = table_find(&building->rows, building->part_of[row]);
        if (whole != NO_ROW &&
            (whole >= row || building->part_of[whole] ||
             point_distance(building_point(world, whole), building_point(world, row)) > 0))
            return check_broken(error, &building->rows, row,
                                "it is not in the whole, older building that it is part of");
    }
    return true;
}

static const char *person_fault(const World *world, Row row, Map *seen)
{
    (void)seen;
    const PersonTable *person = &world->person;
    Row partner = table_find(&person->rows, person->partner[row]);
    if (partner == row || (partner != NO_ROW && person->partner[partner] != person->rows.id[row]))
        return "their partner's partner is not them";
    if (!building_is_home(world, table_row(&world->building.rows, person->home[row])))
        return "their home is not a house or apartments";
    if (person->home[row] != world->household.home[person_household(world, row)])
        return "their home is not their household's";
    if ((person->errand[row] != ERRAND_NONE) != (person->errand_place[row] != 0))
        return "has only one of errand and errand_place";
    Row school = find_of(world, school, person->school[row]);
    if (person->gateway[row] && (person->company[row] || !person->trade[row] ||
                                 find_of(world, gateway, person->gateway[row]) == NO_ROW))
        return "works beyond a gateway that is not there, in no trade, or in town too";
    if (has_job(world, row) && school != NO_ROW && world->school.level[school] != LEVEL_COLLEGE)
        return "has both a job and a place at a day school";
    if (person->since_tick[row] > world_tick(world) ||
        person->set_out_tick[row] > world_tick(world))
        return "since_tick or set_out_tick is in the future";
    if (person->until_tick[row] && person->until_tick[row] <= world_tick(world))
        return "until_tick has passed";
    bool carried = person->activity[row] == ACTIVITY_DRIVING ||
                   person->activity[row] == ACTIVITY_RIDING || person_leader(world, row) != row;
    if (carried && person->until_tick[row])
        return "is in a vehicle but has an until_tick";
    if (!carried && person->activity[row] != ACTIVITY_AT_HOME && !person->until_tick[row])
        return "is away from home with no until_tick";
    return NULL;
}

bool world_check_places(const World *world, Error *error)
{
    Map linked = {0};
    bool ok = world_check_columns(world, error) && check_clock(world, error) &&
              check_catalogues(world, error) && check_roads(world, &linked, error) &&
              check_buildings(world, error) && railway_check_tracks(world, error) &&
              check_rows(world, &world->person.rows, person_fault, error) &&
              world_check_society(world, error) && plans_check(world, error) &&
              disease_check(world, error) && records_check(world, error);
    map_free(&linked);
    return ok;
}

bool world_check(const World *world, Error *error)
{
    return world_check_places(world, error) && world_check_travel(world, error) &&
           world_check_cars(world, error) && railway_check_trains(world, error) &&
           air_check(world, error);
}
