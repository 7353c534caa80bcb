#include "command/remedies.h"
#include "command/authority.h"
#include "command/compose.h"
#include "command/precautions.h"
#include "command/remedy_finances.h"
#include "command/remedy_junctions.h"
#include "command/remedy_sites.h"
#include "protocol/command_line.h"
#include "sim/causes.h"
#include "sim/economy/food_store.h"
#include "sim/life/happiness.h"
#include <string.h>

/* The days of food to lay in for those who go hungry. */
#define RELIEF_DAYS 0.5

typedef struct {
    RoomSearch room;
    Concern concern;
    Player steward;
} Request;

static bool remedy_for(const World *world, const Request *request, Cause cause, Command *remedy)
{
    Row row;
    if (!why_row(world, cause, &row) || !why_holds(world, cause))
        return false;
    switch (cause.reason) {
    case REASON_NO_PREMISES:
        return suggest_more_room(world, &request->room, world->rules->process.items[row].building,
                                 remedy);
    case REASON_NO_SCHOOL:
    case REASON_SCHOOL_FULL:
        return suggest_more_room(world, &request->room, BUILDING_SCHOOL, remedy);
    case REASON_NO_MONEY:
        return raise_support(world, request->room.terms.district, remedy);
    case REASON_TREASURY_EMPTY:
        return refill_treasury(world, row, remedy);
    case REASON_RUN_DOWN:
        return repair_works(world, row, remedy);
    case REASON_FIRE:
        return rebuild_ruin(world, cause.id, remedy);
    case REASON_CUT_OFF:
    case REASON_NO_ROUTE:
        return reconnect(world, row, remedy);
    case REASON_NO_HOMES:
    case REASON_HIGH_RENT:
        return suggest_more_room(world, &request->room, BUILDING_HOUSE, remedy);
    case REASON_BUDGET:
        return restore_budget(world, row, request->concern, remedy);
    case REASON_TAX:
        return fair_tax(world, row, remedy);
    case REASON_DELAYED_AT:
    case REASON_NEAR_MISSES:
        return junction_remedy(world, row, cause.reason == REASON_NEAR_MISSES, remedy);
    default:
        return false;
    }
}

bool premises_would_help(const World *world, Row person, Concern concern, BuildingKind kind)
{
    if (!world->demand.wanted[kind] || zone_for(kind) == ZONE_HOMES || concern > CONCERN_NO_WORK)
        return false;
    Id lacks = world->household.lacks[person_household(world, person)];
    FOR_EACH (process, &world->rules->process) {
        FOR_EACH (output, &process->outputs) {
            if (process->building == (int)kind && output->good + 1 == lacks)
                return true;
        }
    }
    return concern == CONCERN_NO_WORK;
}

/* A cause may lie over the border. */
static bool is_in_their_power(const World *world, const Request *request, const Command *remedy)
{
    Outcome outcome = {.player = request->steward.name, .role = request->steward.role};
    return authority_check(world, remedy, &outcome);
}

static bool remedy_for_speaker(const World *world, const Request *request, Row speaker,
                               Command *remedy)
{
    if (speaker == NO_ROW)
        return false;
    if (request->concern == CONCERN_POLLUTION)
        return screen_with_park(world, &request->room, person_home(world, speaker), remedy);
    Why chain = why_chain_of_state(world, why_concern(world, speaker, request->concern));
    bool found = false;
    for (size_t i = chain.count; !found && i-- > 0;)
        found = remedy_for(world, request, chain.items[i], remedy) &&
                is_in_their_power(world, request, remedy);
    if (!found && request->concern == CONCERN_HUNGER)
        found = food_store_days(world, request->room.terms.district) < RELIEF_DAYS / 2 &&
                command_is_possible(
                    world, compose_food_order(remedy, request->room.terms.district, RELIEF_DAYS));
    for (BuildingKind kind = 0; !found && kind < BUILDING_KINDS; kind++)
        found = premises_would_help(world, speaker, request->concern, kind) &&
                suggest_more_room(world, &request->room, kind, remedy);
    return found;
}

Row petition_speaker(const World *world, Row row)
{
    const PetitionTable *petition = &world->petition;
    Concern concern = petition->kind[row];
    Row speaker = find_of(world, person, petition->speaker[row]);
    if (!petition->people[row] || (speaker != NO_ROW && is_aggrieved(world, speaker, concern)))
        return speaker;
    FOR_ROWS (person, &world->person) {
        if (world->person.grievances[person] & petition->flag[row] &&
            world->building.district[person_home(world, person)] == petition->district[row] &&
            is_aggrieved(world, person, concern))
            return person;
    }
    return NO_ROW;
}

Player petition_addressee(const World *world, Row petition)
{
    FOR_ROWS (row, &world->steward) {
        if (world->steward.district[row] == world->petition.district[petition])
            return (Player){text_of(world, steward, player, row), ROLE_STEWARD};
    }
    return (Player){HOST_NAME, ROLE_HOST};
}

bool petition_remedy(const World *world, Row row, Command *remedy)
{
    const PetitionTable *petition = &world->petition;
    Concern concern = petition->kind[row];
    Row district = district_row(petition->district[row]);
    Luck luck = !concern_flag(concern)
                    ? luck_today(world, "guide", map_key(district, concern))
                    : luck_today(world, "remedy", map_key(district_id(district), concern));
    Request request = {{{district, {petition->x_m[row], petition->y_m[row]}, &luck},
                        text_of(world, petition, remedy, row)},
                       concern,
                       petition_addressee(world, row)};
    switch (concern) {
    case CONCERN_FIRST_DISTRICT:
        command_init(remedy, COMMAND_take_district);
        return true;
    case CONCERN_FIRST_ROAD:
        return keep_or_suggest_street(world, &request.room, remedy);
    case CONCERN_FIRST_ZONE:
        return suggest_room(world, &request.room, BUILDING_HOUSE, remedy);
    case CONCERN_DEBT:
        return mend_finances(world, district, remedy);
    case CONCERN_FORECAST:
        return precaution_next(world, district, remedy);
    case CONCERN_NO_PARK:
        return suggest_more_room(world, &request.room, BUILDING_PARK, remedy);
    default:
        return remedy_for_speaker(world, &request, petition_speaker(world, row), remedy);
    }
}

/* A zone is given in whole metres, and says what it is for even if that is the default. */
static char *remedy_line(const Command *remedy)
{
    bool is_zone = remedy->kind == COMMAND_zone;
    return command_to_line(remedy, is_zone ? 0 : 2, is_zone);
}

bool remedy_is_read(const World *world, Row row)
{
    return !world->petition.flag[row] || !world->rules->caretaker.enabled ||
           district_has_steward(world, district_row(world->petition.district[row]));
}

void remedy_update(World *world, Row row)
{
    PetitionTable *petition = &world->petition;
    Command remedy;
    char *text = remedy_is_read(world, row) && petition_remedy(world, row, &remedy)
                     ? remedy_line(&remedy)
                     : NULL;
    if (strcmp(text ? text : "", text_of(world, petition, remedy, row)) != 0)
        petition->remedy[row] = table_store_text(&petition->rows, text);
    free(text);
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
