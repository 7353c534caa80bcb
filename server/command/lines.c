#include "command/lines.h"
#include "command/line_plan.h"
#include "command/rail_owners.h"

enum {
    LINES_MAX = 2000,
    VEHICLES_MAX = 1000,
};

bool lines_have_room(const World *world, Error *error)
{
    return world->line.rows.count < LINES_MAX ||
           error_set(error, "the town has reached its limit of %d lines", LINES_MAX);
}

Cost line_cost(const World *world, TransitMode mode, uint32_t vehicles, size_t stops)
{
    const Rules *rules = world->rules;
    return (Cost){.labour_days =
                      vehicles * rules->transit[mode].busloads * rules->price.bus_labour_days +
                      (double)stops * rules->price.signs_labour_days};
}

bool line_check_owner(const World *world, int64_t id, Outcome *outcome, Row *line)
{
    *line = row_of(world, line, id);
    return rail_check_owner(world, text_of(world, line, player, *line), "line", outcome);
}

bool fleet_is_allowed(TransitMode mode, uint32_t vehicles, Error *error)
{
    return vehicles <= VEHICLES_MAX || error_set(error, "that takes %u %s, and a line may have %d",
                                                 vehicles, vehicles_word(mode, 2), VEHICLES_MAX);
}

bool line_check_vehicles(const World *world, Row line, uint32_t needed, Outcome *outcome)
{
    TransitMode mode = world->line.mode[line];
    uint32_t owned = world->line.vehicles[line];
    if (!owned || needed <= owned)
        return true;
    outcome->cost = cost_sum(outcome->cost, line_cost(world, mode, needed - owned, 0));
    return fleet_is_allowed(mode, needed, &outcome->error) &&
           outcome_accept(outcome, "%s, with %u more %s", outcome->summary, needed - owned,
                          vehicles_word(mode, needed - owned));
}

void line_buy_vehicles(World *world, Row line, uint32_t needed)
{
    if (world->line.vehicles[line] && needed > world->line.vehicles[line])
        world->line.vehicles[line] = (uint16_t)needed;
}

Row line_to_change(const Scene *scene, int64_t id)
{
    World *world = scene->world;
    Row line = row_of(world, line, id);
    if (line_is_the_caretakers(world, line) && strcmp(scene->player.name, CARETAKER_NAME) != 0)
        world->line.agency[line] = table_store_text(&world->line.rows, NULL);
    return line;
}
