#include "command/authority.h"
#include "command/deeds.h"
#include "sim/roads/run.h"
#include "sim/travel/passengers.h"
#include "world/roads.h"
#include <string.h>

/* How far a steward's works may reach over a neighbour's border, so that their roads can meet. */
#define BORDER_M 60.0
#define SAMPLE_M 30.0

static bool changes_the_town(CommandKind kind)
{
    switch (kind) {
#define COMMAND(name, ...) case COMMAND_##name:
#include "protocol/commands/town.def"
#undef COMMAND
        return true;
    default:
        return false;
    }
}

static bool names_a_place(const Parameter *parameter)
{
    static const char *const names[] = {"link", "node", "building", "line", "district"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(parameter->name, names[i]) == 0)
            return true;
    }
    return parameter->type == PARAMETER_POINTS;
}

bool is_deed(const Command *command)
{
    const CommandInfo *info = command_info(command->kind);
    return changes_the_town(command->kind) && command->kind != COMMAND_take_district &&
           info->count > 0 && names_a_place(info->items);
}

/* Whether it takes something away, and so counts towards a steward's allowance. */
static bool is_demolition(const char *command)
{
    return strncmp(command, "demolish_", 9) == 0 || strncmp(command, "remove_", 7) == 0;
}

bool is_a_player(const char *name)
{
    return strcmp(name, HOST_NAME) != 0 && strcmp(name, CARETAKER_NAME) != 0;
}

bool district_is_free(const World *world, Row district)
{
    return world->district.rows.count == 1 || !district_has_steward(world, district);
}

bool district_is_unattended(const World *world, Row district)
{
    const StewardTable *steward = &world->steward;
    double absence_ticks = ticks_in(world, 60 * world->rules->caretaker.absence_hours);
    FOR_ROWS (row, steward) {
        double idle = (double)(world_tick(world) - steward->active_tick[row]);
        if (steward->district[row] == district_id(district) &&
            (!steward->covered[row] || idle < absence_ticks))
            return false;
    }
    return true;
}

void *command_argument(const Command *command, const char *name)
{
    FOR_EACH (parameter, command_info(command->kind)) {
        if (strcmp(parameter->name, name) == 0)
            return (char *)&command->as + parameter->offset;
    }
    return NULL;
}

/* Where a deed acts. */
typedef struct {
    PointList points;             /* Those that it answers for. */
    double extent[DISTRICTS_MAX]; /* In each district: its metres of road, or its bus stops. */
} Sites;

/* Adds points along the way from the last site. */
static void add_way_to(const World *world, Point to, Sites *sites)
{
    PointList *points = &sites->points;
    Segment way = {points->count ? points->items[points->count - 1] : to, to};
    double length_m = point_distance(way.a, way.b);
    int steps = (int)least(length_m / SAMPLE_M, 200) + 1;
    for (int step = 1; step <= steps; step++) {
        sites->extent[district_at(world, segment_at(way, (step - 0.5) / steps))] +=
            length_m / steps;
        vec_push(points, segment_at(way, (double)step / steps));
    }
}

/* A road is checked all along, and so is a node's move; a bus line and a brush answer only for
 * where they start. */
static void add_points(const World *world, const Command *command, const Parameter *parameter,
                       Sites *sites)
{
    const size_t *count = (const size_t *)((const char *)&command->as + parameter->offset);
    const Point *points = (const Point *)(count + 1);
    for (size_t i = 0; i < (command->kind == COMMAND_build_road ? *count : 1); i++)
        add_way_to(world, points[i], sites);
    for (size_t i = 0; command->kind == COMMAND_build_bus_line && i < *count; i++)
        sites->extent[district_at(world, points[i])]++;
}

static bool add_links(const World *world, const Command *command, int64_t id, Sites *sites,
                      Error *error)
{
    Row link;
    if (!find_row(&world->link.rows, id, &link, error))
        return false;
    const bool *whole = command_argument(command, "whole");
    Run run = run_through(world, link, whole && *whole);
    FOR_EACH (each, &run) {
        Point middle = segment_at(link_segment(world, each->link), 0.5);
        vec_push(&sites->points, middle);
        sites->extent[district_at(world, middle)] += world->link.length_m[each->link];
    }
    vec_free(&run);
    return true;
}

static bool find_sites(const World *world, const Command *command, Sites *sites, Error *error)
{
    const int64_t *link = command_argument(command, "link"),
                  *node = command_argument(command, "node");
    const int64_t *building = command_argument(command, "building"),
                  *line = command_argument(command, "line");
    Row row;
    if ((link && !add_links(world, command, *link, sites, error)) ||
        (node && !find_row(&world->node.rows, *node, &row, error)) ||
        (building && !find_row(&world->building.rows, *building, &row, error)))
        return false;
    if (node || building)
        vec_push(&sites->points, node ? node_point(world, row) : building_point(world, row));
    FOR_ROWS (stop, &world->bus_stop) {
        if (line && !sites->points.count && world->bus_stop.line[stop] == *line)
            vec_push(&sites->points, stop_point(world, world->bus_stop.rows.id[stop]));
    }
    FOR_EACH (parameter, command_info(command->kind)) {
        if (parameter->type == PARAMETER_POINTS)
            add_points(world, command, parameter, sites);
    }
    if (sites->points.count == 0)
        error_set(error, "there is no bus line %lld", line ? (long long)*line : 0);
    return sites->points.count > 0;
}

static bool refuse_foreign(const World *world, Row district, Row own, Error *error)
{
    const char *name = text_of(world, district, name, district);
    FOR_ROWS (row, &world->steward) {
        if (world->steward.district[row] == district_id(district))
            return error_set(error, "that is in %s, which is %s's district; %s", name,
                             text_of(world, steward, player, row),
                             own == NO_ROW ? "take a free one, or ask them to admit you"
                                           : "you may only join their roads at the border");
    }
    return error_set(error, "that is in %s, and your district is %s; take_district would swap them",
                     name, text_of(world, district, name, own));
}

/* How far a point lies beyond the border between two districts. */
static double trespass_m(const World *world, Row own, Row other, Point point)
{
    Segment centres = {district_point(world, own), district_point(world, other)};
    return point_dot(point_sub(point, segment_at(centres, 0.5)), segment_direction(centres));
}

/* Works start at home. They may run on through the caretaker's land, and just into a neighbour's.
 */
static bool check_sites(const World *world, const Command *command, const PointList *sites, Row own,
                        Error *error)
{
    bool at_home = false, is_road = command->kind == COMMAND_build_road;
    FOR_EACH (site, sites) {
        Row district = district_at(world, *site);
        at_home |= district == own && (is_road || site == sites->items);
        if (district != own && district_has_steward(world, district) &&
            trespass_m(world, own, district, *site) > BORDER_M)
            return refuse_foreign(world, district, own, error);
    }
    return at_home || refuse_foreign(world, district_at(world, sites->items[0]), own, error);
}

static bool check_allowance(const World *world, const Command *command, const char *player,
                            Error *error)
{
    const DeedTable *deed = &world->deed;
    int done = 0, allowed = world->rules->district.demolitions_per_day;
    if (!is_demolition(command_info(command->kind)->name))
        return true;
    FOR_ROWS (row, deed) {
        const char *name = text_of(world, deed, command, row);
        /* Those in a building that is put back have lost hours, so that demolition still counts. */
        done += deed->tick[row] >= tick_today(world, 0) && is_demolition(name) &&
                (deed->state[row] == DEED_OPEN || strcmp(name, "demolish_building") == 0) &&
                deed_is_by(world, row, player);
    }
    return done < allowed ||
           error_set(error, "you have used today's allowance of %d demolitions", allowed);
}

/* A player with no district acts for the one in question, if it is free, and so takes it. */
static bool choose_district(const World *world, Row own, Row asked, Outcome *outcome)
{
    outcome->district = own == NO_ROW ? asked : own;
    bool covers =
        strcmp(outcome->player, CARETAKER_NAME) == 0 && district_is_unattended(world, asked);
    return own != NO_ROW || outcome->role == ROLE_HOST || covers ||
           district_is_free(world, asked) || refuse_foreign(world, asked, own, &outcome->error);
}

static bool check_budget(const World *world, int64_t id, Row own, Outcome *outcome)
{
    Row asked = world->district.rows.count == 1 ? 0 : own;
    if (id && !find_row(&world->district.rows, id, &asked, &outcome->error))
        return false;
    if (asked == NO_ROW)
        return error_set(&outcome->error,
                         "you have no district; name one, or take one with take_district");
    if (!choose_district(world, outcome->role == ROLE_HOST ? NO_ROW : own, asked, outcome))
        return false;
    outcome->site = district_point(world, asked);
    return outcome->district == asked || error_set(&outcome->error, "%s is not your district",
                                                   text_of(world, district, name, asked));
}

/* Works that lie more in other districts than in their own are, by the difference, a gift. */
static Gift part_abroad(const World *world, const Sites *sites, Row own)
{
    Gift gift = {.to = own};
    double home = sites->extent[own], abroad = 0;
    FOR_ROWS (row, &world->district) {
        if (row == own)
            continue;
        abroad += sites->extent[row];
        if (gift.to == own || sites->extent[row] > sites->extent[gift.to])
            gift.to = row;
    }
    gift.share = abroad > home ? (abroad - home) / (abroad + home) : 0;
    return gift;
}

bool authority_check(const World *world, const Command *command, Outcome *outcome)
{
    Row steward = steward_named(world, outcome->player),
        own = steward == NO_ROW ? NO_ROW : district_row(world->steward.district[steward]);
    const int64_t *district = command_argument(command, "district");
    if (district)
        return check_budget(world, *district, own, outcome);

    Sites sites = {0};
    PointList *points = &sites.points;
    bool ok = find_sites(world, command, &sites, &outcome->error) &&
              choose_district(world, own, district_at(world, points->items[0]), outcome);
    if (ok) {
        outcome->site = points->items[command->kind == COMMAND_build_road ? points->count / 2 : 0];
        if (is_a_player(outcome->player))
            outcome->gift = part_abroad(world, &sites, outcome->district);
    }
    ok = ok && (outcome->role == ROLE_HOST ||
                (check_sites(world, command, points, outcome->district, &outcome->error) &&
                 check_allowance(world, command, outcome->player, &outcome->error)));
    vec_free(points);
    return ok;
}

void steward_appoint(World *world, const char *player, Row district)
{
    StewardTable *steward = &world->steward;
    Row row = steward_named(world, player);
    if (row == NO_ROW) {
        row = table_add(&steward->rows);
        steward->player[row] = table_store_text(&steward->rows, player);
    }
    steward->district[row] = district_id(district);
    steward->active_tick[row] = world_tick(world);
    steward->since_day[row] = world_day(world);
    news_tell(world, district, district_point(world, district), "%s is now a steward of %s", player,
              text_of(world, district, name, district));
}
