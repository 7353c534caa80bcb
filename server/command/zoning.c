#include "command/handlers.h"
#include "sim/land/lots.h"
#include <string.h>

#define STROKE_MAX_M 3000.0

/* Those under the brush that it would change: in the district that pays or, for `borough apply`, in
 * any. */
static Squares squares_zoned(const World *world, const ZoneCommand *command, const char *player,
                             Row district)
{
    Squares squares = {0};
    plots_under(world, points_of(&command->points), (double)command->radius_m, &squares);
    Row start = district_at(world, command->points.items[0]);
    size_t kept = 0;
    FOR_EACH (square, &squares) {
        Row own = district_at(world, square_centre(*square));
        if (plot_zone(world, *square) != (Zone)command->use &&
            (own == district || own == start || strcmp(player, HOST_NAME) == 0))
            squares.items[kept++] = *square;
    }
    squares.count = kept;
    return squares;
}

static const char *prospects(const World *world, Zone zone)
{
    for (BuildingKind kind = 0; kind < BUILDING_KINDS; kind++) {
        if (zone_for(kind) == zone && world->demand.wanted[kind])
            return ", which the town wants now";
    }
    return ", to be built on when the town wants it";
}

bool check_zone(const World *world, const ZoneCommand *command, Outcome *outcome)
{
    double length_m = path_length_m(points_of(&command->points));
    if (length_m > STROKE_MAX_M)
        return error_set(&outcome->error,
                         "the stroke is %.0f m long; the limit is %.0f m at a time", length_m,
                         STROKE_MAX_M);
    Squares squares = squares_zoned(world, command, outcome->player, outcome->district);
    size_t count = squares.count;
    vec_free(&squares);
    if (count == 0)
        return error_set(&outcome->error,
                         command->use ? "that land is zoned so already, or is not beside a street"
                                      : "nothing there is zoned");
    if (command->use == ZONE_NONE)
        return outcome_accept(outcome, "%zu plot%s cleared", count, count == 1 ? "" : "s");
    outcome->cost.labour_days = (double)count * world->rules->price.zoning_labour_days;
    return outcome_accept(outcome, "%zu plot%s of %s%s", count, count == 1 ? "" : "s",
                          enum_zone.values[command->use], prospects(world, command->use));
}

void apply_zone(const Scene *scene, const ZoneCommand *command)
{
    Squares squares = squares_zoned(scene->world, command, scene->player.name, scene->district);
    FOR_EACH (square, &squares)
        plot_set(scene->world, *square, command->use);
    vec_free(&squares);
}
