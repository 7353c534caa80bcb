#include "command/authority.h"
#include "command/deeds.h"
#include "command/firms.h"
#include "sim/receivership.h"
#include "sim/roads/selection.h"
#include "world/parking.h"
#include "world/roads.h"
#include "world/tracks.h"
#include "world/transit.h"
#include <string.h>

/* How far a steward's works may reach over a neighbour's border, so that their roads can meet. */
#define BORDER_M 60.0
#define SAMPLE_M 30.0
/* So much road counts as one demolition, though no link counts as more. */
#define DEMOLITION_M 100.0

bool is_a_player(const char *name)
{
    return strcmp(name, HOST_NAME) != 0 && strcmp(name, CARETAKER_NAME) != 0;
}

bool district_is_free(const World *world, Row district)
{
    return (world->district.rows.count == 1 || !district_has_steward(world, district)) &&
           !receivership_days_left(world, district);
}

bool check_not_barred(const World *world, const char *player, Row district, Error *error)
{
    Row lost = district_lost_by(world, player);
    if (lost != NO_ROW)
        return error_set(error, "%s lost %s for debt, and may govern again once the season is over",
                         player, text_of(world, district, name, lost));
    uint32_t days = district == NO_ROW ? 0 : receivership_days_left(world, district);
    return !days ||
           error_set(error, "the caretaker has taken %s over for its debts, for %u more day%s",
                     text_of(world, district, name, district), days, days == 1 ? "" : "s");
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

/* Where a deed acts. */
typedef struct {
    PointList points;             /* Those that it answers for. */
    double extent[DISTRICTS_MAX]; /* In each district: its metres of road, or its bus stops. */
    bool is_course;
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

static void add_points(const World *world, ParameterUse use, const size_t *count, Sites *sites)
{
    const Point *points = (const Point *)(count + 1);
    sites->is_course = use == USE_COURSE;
    for (size_t i = 0; i < (sites->is_course ? *count : 1); i++)
        add_way_to(world, points[i], sites);
    for (size_t i = 0; use == USE_STOPS && i < *count; i++)
        sites->extent[district_at(world, points[i])]++;
}

static void add_links(const World *world, const Selection *selection, Sites *sites)
{
    sites->is_course = selection->spreads;
    FOR_EACH (part, selection) {
        Point middle = segment_at(part_segment(world, part), 0.5);
        vec_push(&sites->points, middle);
        sites->extent[district_at(world, middle)] += part_length_m(part);
    }
}

TableId place_table(Subject subject)
{
    switch (subject) {
    case SUBJECT_LINK:
        return TABLE_link;
    case SUBJECT_NODE:
        return TABLE_node;
    case SUBJECT_CAR_PARK:
        return TABLE_car_park;
    case SUBJECT_STATION:
        return TABLE_station;
    case SUBJECT_STOP:
        return TABLE_stop;
    case SUBJECT_BUILDING:
        return TABLE_building;
    case SUBJECT_BUS_LINE:
        return TABLE_line;
    default:
        return TABLES;
    }
}

bool place_point(const World *world, TableId table, Id id, Point *point)
{
    Row row = table_find(world_table(world, table), id);
    if (row == NO_ROW)
        return false;
    *point = table == TABLE_line       ? line_point(world, row)
             : table == TABLE_stop     ? stop_position(world, row)
             : table == TABLE_node     ? node_point(world, row)
             : table == TABLE_station  ? station_point(world, row)
             : table == TABLE_car_park ? car_park_point(world, row)
                                       : building_point(world, row);
    return true;
}

static bool add_place(const World *world, TableId table, int64_t id, Sites *sites, Error *error)
{
    Row row;
    Point point;
    if (table != TABLE_line && !find_row(world_table(world, table), id, &row, error))
        return false;
    if (place_point(world, table, (Id)id, &point))
        vec_push(&sites->points, point);
    else
        return error_set(error, "there is no line %u", (Id)id);
    return true;
}

static bool find_sites(const World *world, const Command *command, Sites *sites, Error *error)
{
    FOR_EACH (parameter, command_info(command->kind)) {
        const void *value = command_value(command, parameter);
        if (!parameter_is_place(parameter))
            continue;
        if (parameter->type == PARAMETER_POINTS)
            add_points(world, parameter->use, value, sites);
        else if (!add_place(world, place_table(parameter->subject), *(const int64_t *)value, sites,
                            error))
            return false;
    }
    assert(sites->points.count > 0);
    return true;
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
static bool check_sites(const World *world, const Sites *sites, Row own, Error *error)
{
    const PointList *points = &sites->points;
    bool at_home = false;
    FOR_EACH (site, points) {
        Row district = district_at(world, *site);
        at_home |= district == own && (sites->is_course || site == points->items);
        if (district != own && district_has_steward(world, district) &&
            trespass_m(world, own, district, *site) > BORDER_M)
            return refuse_foreign(world, district, own, error);
    }
    return at_home || refuse_foreign(world, district_at(world, points->items[0]), own, error);
}

static uint32_t count_demolitions(const Selection *selection)
{
    return (uint32_t)clamp(ceil(selection->length_m / DEMOLITION_M), 1, (double)selection->count);
}

static bool check_allowance(const World *world, const Command *command, Outcome *outcome)
{
    const char *player = outcome->player;
    Error *error = &outcome->error;
    const DeedTable *deed = &world->deed;
    int64_t done = 0;
    int allowed = world->rules->district.demolitions_per_day;
    if (!command_has(command, CMD_DEMOLITION))
        return true;
    FOR_ROWS (row, deed) {
        if (deed->tick[row] < tick_today(world, 0) || !deed_is_by(world, row, player))
            continue;
        CommandKind kind = command_find(text_of(world, deed, command, row));
        CommandFlag counts = deed->state[row] == DEED_OPEN ? CMD_DEMOLITION : CMD_EVICTS;
        if (kind != COMMAND_KINDS && command_info(kind)->flags & counts)
            done += 1 + (int64_t)deed->more_demolitions[row];
    }
    if (done >= allowed)
        return error_set(error, "you have used today's allowance of %d demolitions", allowed);
    return done + outcome->more_demolitions < allowed ||
           error_set(
               error,
               "that counts as %u demolitions, one for each %.0f m, and you have %d left today",
               outcome->more_demolitions + 1, DEMOLITION_M, allowed - (int)done);
}

/* A player with no district acts for the one in question, if it is free, and so takes it. */
static bool choose_district(const World *world, Row own, Row asked, Outcome *outcome)
{
    outcome->district = own == NO_ROW ? asked : own;
    bool covers =
        strcmp(outcome->player, CARETAKER_NAME) == 0 && district_is_unattended(world, asked);
    return own != NO_ROW || outcome->role == ROLE_HOST || covers ||
           (check_not_barred(world, outcome->player, asked, &outcome->error) &&
            (district_is_free(world, asked) || refuse_foreign(world, asked, own, &outcome->error)));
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

static bool firm_pays(const World *world, const Command *command, const char *player, Row own)
{
    const int64_t *id = command_argument(command, USE_PLACE, SUBJECT_BUS_LINE);
    Row line = id ? find_of(world, line, *id) : NO_ROW;
    if (line != NO_ROW)
        return strcmp(text_of(world, line, player, line), player) == 0 &&
               player_firm(world, player) != NO_ROW;
    const int *payer = command_argument(command, USE_PAYER, SUBJECT_NONE);
    return payer && (*payer == PAYER_FIRM || (*payer == PAYER_AUTO && own == NO_ROW &&
                                              player_firm(world, player) != NO_ROW));
}

/* A firm may act in any district, as it may trade in any. */
static bool check_firm(const World *world, const Command *command, Outcome *outcome)
{
    Sites sites = {0};
    bool ok = find_own_company(world, 0, outcome, &outcome->firm) &&
              find_sites(world, command, &sites, &outcome->error);
    if (ok) {
        outcome->site = sites.points.items[sites.is_course ? sites.points.count / 2 : 0];
        outcome->district = district_at(world, outcome->site);
    }
    vec_free(&sites.points);
    return ok;
}

bool authority_check(const World *world, const Command *command, Outcome *outcome)
{
    Row steward = steward_named(world, outcome->player),
        own = steward == NO_ROW ? NO_ROW : district_row(world->steward.district[steward]);
    const int64_t *district = command_argument(command, USE_PLACE, SUBJECT_DISTRICT);
    if (district)
        return check_budget(world, *district, own, outcome);
    if (firm_pays(world, command, outcome->player, own))
        return check_firm(world, command, outcome);

    Sites sites = {0};
    PointList *points = &sites.points;
    if (outcome->selection)
        add_links(world, outcome->selection, &sites);
    if (outcome->selection && command_has(command, CMD_DEMOLITION))
        outcome->more_demolitions = count_demolitions(outcome->selection) - 1;
    bool ok = outcome->selection || find_sites(world, command, &sites, &outcome->error);
    assert(!ok || points->items);
    ok = ok && choose_district(world, own, district_at(world, points->items[0]), outcome);
    if (ok) {
        outcome->site = points->items[sites.is_course ? points->count / 2 : 0];
        if (is_a_player(outcome->player))
            outcome->gift = part_abroad(world, &sites, outcome->district);
    }
    ok = ok && (outcome->role == ROLE_HOST ||
                (check_sites(world, &sites, outcome->district, &outcome->error) &&
                 check_allowance(world, command, outcome)));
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
