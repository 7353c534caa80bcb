#include "sim/economy/player_premises.h"
#include "sim/economy/companies.h"

#define SHORT_WALK_M 250.0
/* A counter is remote with fewer neighbours than this share of what each has on average. */
#define REMOTE_SHARE 0.3

enum {
    /* More places, or more neighbours, than these make premises no better to begin in. */
    ROOMY_PLACES = 40,
    MANY_NEIGHBOURS = 300,
};

Rows premises_vacant(const World *world)
{
    Rows vacant = {0};
    FOR_ROWS (row, &world->building) {
        if (building_is_vacant(world, row))
            vec_push(&vacant, row);
    }
    return vacant;
}

bool sells_over_counter(const World *world, const ProcessRules *process)
{
    FOR_EACH (output, &process->outputs) {
        const GoodRules *good = &world->rules->good.items[output->good];
        if (good->food || good->care)
            return true;
    }
    return false;
}

double premises_neighbours(const World *world, const ProcessRules *process, Row building)
{
    Point at = building_point(world, building);
    IdList near = {0};
    grid_find(&world->building_grid, box_around(at, SHORT_WALK_M), &near);
    double residents = 0, counters = 1;
    FOR_EACH (id, &near) {
        Row row = row_of(world, building, *id),
            company = find_of(world, company, world->building.company[row]);
        if (row == building || point_distance(at, building_point(world, row)) > SHORT_WALK_M)
            continue;
        residents += world->building.residents[row];
        counters += company != NO_ROW && company_process(world, company) == process;
    }
    vec_free(&near);
    return residents / counters;
}

bool premises_are_remote(const World *world, const ProcessRules *process, Row building)
{
    return sells_over_counter(world, process) &&
           premises_neighbours(world, process, building) <
               REMOTE_SHARE * world->person.rows.count /
                   (world->good.makers[process->outputs.items->good] + 1);
}

static double suitability(const World *world, const ProcessRules *process, Row building)
{
    double place =
        sells_over_counter(world, process)
            ? 3 * least(premises_neighbours(world, process, building) / MANY_NEIGHBOURS, 1)
            : (process->building == BUILDING_SHOP) * world->building.land_value[building] / 255.0;
    return 10 * land_yield(world, process->land, building_point(world, building)) +
           least(building_places(world, building), ROOMY_PLACES) / ROOMY_PLACES + place;
}

bool premises_can_house(const World *world, const ProcessRules *process, Row building)
{
    BuildingKind kind = building_use(world, building);
    return (int)kind == process->building || kind == BUILDING_SHOP || kind == BUILDING_OFFICE ||
           kind == BUILDING_INDUSTRY || kind == BUILDING_FARM;
}

static bool suits(const World *world, const ProcessRules *process, Row building, bool converted)
{
    return converted ? premises_can_house(world, process, building)
                     : (int)building_use(world, building) == process->building;
}

static Row best_vacant(const World *world, const ProcessRules *process, const Rows *vacant,
                       bool converted)
{
    Row best = NO_ROW;
    double highest = -INFINITY;
    FOR_EACH (building, vacant) {
        double score = suits(world, process, *building, converted)
                           ? suitability(world, process, *building)
                           : -INFINITY;
        if (score > highest) {
            best = *building;
            highest = score;
        }
    }
    return best != NO_ROW && premises_are_remote(world, process, best) ? NO_ROW : best;
}

Row premises_best(const World *world, const ProcessRules *process, const Rows *vacant)
{
    Row best = best_vacant(world, process, vacant, false);
    return best == NO_ROW ? best_vacant(world, process, vacant, true) : best;
}
