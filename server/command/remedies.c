#include "command/remedies.h"
#include "base/maths.h"
#include "command/authority.h"
#include "command/orders.h"
#include "common/text.h"
#include "sim/causes.h"
#include "sim/economy/economy.h"
#include "sim/land/value.h"
#include "sim/life/happiness.h"
#include <string.h>

/* A park lies within this share of its reach from those who ask for it. */
#define PARK_NEARNESS 0.8

enum {
    PARK_RINGS = 24,
    /* A changed junction is judged after a whole day's traffic. */
    TRIAL_DAYS = 2
};

typedef struct {
    SiteSearch terms;
    Concern concern;
    const char *offered; /* The remedy so far. */
} Request;

/* Takes the command. */
static char *if_possible(const World *world, char *command)
{
    if (!command || order_is_possible(world, command))
        return command;
    free(command);
    return NULL;
}

/* The remedy so far, if it has these words and can still be carried out. */
static char *keep_offer(const World *world, const Request *request, const char *words)
{
    return strstr(request->offered, words) ? if_possible(world, text_format("%s", request->offered))
                                           : NULL;
}

static char *suggest_street(const World *world, const Request *request)
{
    char *command = NULL;
    Streets streets = {0};
    find_streets(world, &request->terms, &streets);
    for (size_t i = 0; !command && i < streets.count; i++) {
        const Point *at = streets.items[i].points;
        command =
            if_possible(world, text_format("build_road points=%.2f,%.2f;%.2f,%.2f;%.2f,%.2f",
                                           at[0].x, at[0].y, at[1].x, at[1].y, at[2].x, at[2].y));
    }
    vec_free(&streets);
    return command;
}

static char *build_at(Point at, BuildingKind kind)
{
    return text_format("build_building at=%.2f,%.2f kind=%s", at.x, at.y,
                       enum_building_kind.values[kind]);
}

static bool fits_a_park(const World *world, Row district, Point at)
{
    if (district_at(world, at) != district ||
        grid_nearest(&world->building_grid, at, world->rules->building[BUILDING_PARK].depth_m / 2,
                     NULL, NULL) ||
        land_is_park(world, at))
        return false;
    char *command = if_possible(world, build_at(at, BUILDING_PARK));
    bool fits = command != NULL;
    free(command);
    return fits;
}

bool find_park_site(const World *world, const SiteSearch *terms, Point *found)
{
    double reach_m = PARK_NEARNESS * world->rules->land.park_reach_m;
    if (find_lot(world, terms, BUILDING_PARK, found) &&
        point_distance(*found, terms->near) <= reach_m)
        return true;
    for (int ring = 1; ring <= PARK_RINGS; ring++) {
        for (int step = 0; step < 6 * ring; step++) {
            double angle = 2 * PI * step / (6 * ring);
            Point way = {maths_cos(angle), maths_sin(angle)};
            *found = point_round_cm(
                point_add(terms->near, point_scale(way, reach_m * ring / PARK_RINGS)));
            if (fits_a_park(world, terms->district, *found))
                return true;
        }
    }
    return false;
}

/* Zoning for it, building it or, first, a street to put it on. */
static char *suggest_room(const World *world, const Request *request, BuildingKind kind)
{
    Zone zone = zone_for(kind);
    char *use = zone ? text_format("use=%s", enum_zone.values[zone])
                     : text_format("kind=%s", enum_building_kind.values[kind]);
    char *command = keep_offer(world, request, use);
    command = command ? command : keep_offer(world, request, "build_road");
    Point lot;
    if (!command && (kind == BUILDING_PARK ? find_park_site(world, &request->terms, &lot)
                                           : find_lot(world, &request->terms, kind, &lot)))
        command =
            if_possible(world, zone ? text_format("zone points=%.0f,%.0f %s radius_m=%d", lot.x,
                                                  lot.y, use, kind == BUILDING_HOUSE ? 50 : 24)
                                    : build_at(lot, kind));
    free(use);
    return command ? command : suggest_street(world, request);
}

/* Whether room has been made for this kind, and is not yet in use. */
static bool has_room_waiting(const World *world, const SiteSearch *terms, BuildingKind kind)
{
    if (zone_for(kind))
        return plots_await_building(world, terms->district, zone_for(kind));
    if (kind == BUILDING_PARK)
        return land_has_park_near(world, terms->near);
    FOR_ROWS (row, &world->school) {
        Row company = row_of(world, company, world->school.company[row]);
        if (kind == BUILDING_SCHOOL && !world->school.places[row] &&
            world->company.opened_day[company] == world_day(world))
            return true;
    }
    return false;
}

static char *make_room(const World *world, const Request *request, BuildingKind kind)
{
    return has_room_waiting(world, &request->terms, kind) ? NULL
                                                          : suggest_room(world, request, kind);
}

static char *restore_budget(const World *world, Row district, Concern concern)
{
    return text_format("set_budget district=%u service=%s percent=100", district_id(district),
                       concern == CONCERN_NO_SCHOOL ||
                               world->district.support_percent[district] >= 100
                           ? "schools"
                           : "support");
}

static char *fair_tax(const World *world, Row district)
{
    double percent = economy_of(world)->fair_tax_percent(
        world, 100 * world->district.outlay_cents[district] /
                       most(world->district.income_cents[district], 1) +
                   3);
    return text_format("set_tax district=%u percent=%.0f", district_id(district),
                       clamp(percent, 10, HIGH_TAX_PERCENT - 1));
}

static bool is_on_trial(const World *world, Row node, const char *command)
{
    Row deed = find_of(world, deed, why_deed_at(world, command, node).id);
    return deed != NO_ROW && world->deed.day[deed] + TRIAL_DAYS > world_day(world);
}

static char *mend_junction(const World *world, Row node, bool dangerous)
{
    uint32_t junction = world->node.junction[node];
    Control control =
        junction == NO_INDEX ? CONTROL_PRIORITY : world->network.junctions.items[junction].control;
    Id id = world->node.rows.id[node];
    if (!dangerous && world->node.signal_plan[node].size)
        return text_format("set_junction node=%u control=signals plan=default", id);
    if (is_on_trial(world, node, "set_junction") || is_on_trial(world, node, "build_roundabout"))
        return NULL;
    if (dangerous)
        return control == CONTROL_SIGNALS
                   ? NULL
                   : text_format("set_junction node=%u control=%s", id,
                                 control == CONTROL_STOP ? "signals" : "stop");
    if (control == CONTROL_STOP)
        return text_format("set_junction node=%u control=priority", id);
    char *roundabout = if_possible(world, text_format("build_roundabout node=%u", id));
    return roundabout || control != CONTROL_PRIORITY
               ? roundabout
               : text_format("set_junction node=%u control=signals", id);
}

static char *remedy_for(const World *world, const Request *request, Cause cause)
{
    Row row;
    if (!why_row(world, cause, &row) || !why_holds(world, cause))
        return NULL;
    switch (cause.reason) {
    case REASON_NO_PREMISES:
        return make_room(world, request, world->rules->process.items[row].building);
    case REASON_NO_SCHOOL:
    case REASON_SCHOOL_FULL:
        return make_room(world, request, BUILDING_SCHOOL);
    case REASON_NO_HOMES:
        return make_room(world, request, BUILDING_HOUSE);
    case REASON_BUDGET:
        return if_possible(world, restore_budget(world, row, request->concern));
    case REASON_TAX:
        return if_possible(world, fair_tax(world, row));
    case REASON_DELAYED_AT:
    case REASON_NEAR_MISSES:
        return if_possible(world, mend_junction(world, row, cause.reason == REASON_NEAR_MISSES));
    default:
        return NULL;
    }
}

static char *remedy_for_speaker(const World *world, const Request *request, Row speaker)
{
    if (speaker == NO_ROW || !is_aggrieved(world, speaker, request->concern))
        return NULL;
    Why chain = why_chain_of_state(world, why_concern(world, speaker, request->concern));
    char *remedy = NULL;
    for (size_t i = chain.count; !remedy && i-- > 0;)
        remedy = remedy_for(world, request, chain.items[i]);
    for (BuildingKind kind = BUILDING_SHOP;
         !remedy && request->concern == CONCERN_NO_WORK && kind < BUILDING_KINDS; kind++)
        remedy = world->demand.wanted[kind] ? make_room(world, request, kind) : NULL;
    return remedy;
}

char *petition_remedy(const World *world, Row row)
{
    const PetitionTable *petition = &world->petition;
    Concern concern = petition->kind[row];
    Row district = district_row(petition->district[row]);
    Luck luck =
        concern > CONCERN_NO_PARK
            ? luck_for(world_seed(world), "guide", map_key(district, concern), world_day(world))
            : luck_for(world_seed(world), "remedy", map_key(district_id(district), concern),
                       world_day(world));
    Request request = {{district, {petition->x_m[row], petition->y_m[row]}, &luck},
                       concern,
                       text_of(world, petition, remedy, row)};
    switch (concern) {
    case CONCERN_FIRST_DISTRICT:
        return text_format("take_district");
    case CONCERN_FIRST_ROAD: {
        char *street = keep_offer(world, &request, "build_road");
        return street ? street : suggest_street(world, &request);
    }
    case CONCERN_FIRST_ZONE:
        return suggest_room(world, &request, BUILDING_HOUSE);
    case CONCERN_NO_PARK:
        return make_room(world, &request, BUILDING_PARK);
    default:
        return remedy_for_speaker(world, &request, find_of(world, person, petition->speaker[row]));
    }
}

void remedy_update(World *world, Row row)
{
    PetitionTable *petition = &world->petition;
    /* Only a player reads it, so the caretaker's own districts are spared the search. */
    bool is_read = petition->kind[row] > CONCERN_NO_PARK || !world->rules->caretaker.enabled ||
                   district_has_steward(world, district_row(petition->district[row]));
    char *remedy = is_read ? petition_remedy(world, row) : NULL;
    if (strcmp(remedy ? remedy : "", text_of(world, petition, remedy, row)) != 0)
        petition->remedy[row] = table_store_text(&petition->rows, remedy);
    free(remedy);
}

void remedies_recheck(World *world, Row district)
{
    FOR_ROWS (row, &world->petition) {
        if (world->petition.remedy[row].size ||
            district_row(world->petition.district[row]) == district)
            remedy_update(world, row);
    }
}

void remedies_follow(World *world, const Command *command, const Outcome *outcome)
{
    if (command_has(command, CMD_RENEWS_REMEDIES)) {
        FOR_ROWS (row, &world->petition)
            remedy_update(world, row);
    } else if (command_has(command, CMD_DEED)) {
        remedies_recheck(world, outcome->district);
    }
}
