/* Picking a person up, and setting them down at a clinic or at home. */
#include "command/authority.h"
#include "sim/disease/outbreak.h"
#include "sim/disease/wards.h"
#include "sim/life/schedule.h"
#include "sim/people/activity.h"
#include <string.h>

static bool check_free(const World *world, Row person, Outcome *outcome)
{
    const CarryTable *carry = &world->carry;
    int carried = 0, allowed = world->rules->outbreak.carries_per_day;
    FOR_ROWS (row, carry) {
        bool own = strcmp(text_of(world, carry, player, row), outcome->player) == 0;
        if (!own && carry->held[row] && carry->person[row] == world->person.rows.id[person])
            return error_set(&outcome->error, "%s is holding %s",
                             text_of(world, carry, player, row),
                             text_of(world, person, name, person));
        carried += own && !carry->held[row];
    }
    return carried < allowed || outcome->role == ROLE_HOST ||
           error_set(&outcome->error, "you have carried today's allowance of %d people", allowed);
}

static bool check_may_take(const World *world, int64_t id, Row *person, Outcome *outcome)
{
    if (!find_row(&world->person.rows, id, person, &outcome->error))
        return false;
    Row district = building_district(world, person_home(world, *person)),
        steward = steward_named(world, outcome->player);
    bool own = steward == NO_ROW ? district_is_free(world, district)
                                 : world->steward.district[steward] == district_id(district);
    if (!own && outcome->role != ROLE_HOST)
        return error_set(&outcome->error, "%s lives in %s, which is not your district",
                         text_of(world, person, name, *person),
                         text_of(world, district, name, district));
    return check_free(world, *person, outcome);
}

static void let_go(World *world, Row carry)
{
    if (carry != NO_ROW)
        table_remove(&world->carry.rows, carry);
}

static void note_carry(World *world, const char *player, Id person, bool held)
{
    CarryTable *carry = &world->carry;
    Row row = table_add(&carry->rows);
    carry->player[row] = table_store_text(&carry->rows, player);
    carry->person[row] = person;
    carry->held[row] = held;
}

bool check_pick_up(const World *world, const PickUpCommand *command, Outcome *outcome)
{
    Row person;
    return check_may_take(world, command->person, &person, outcome) &&
           outcome_accept(outcome, "holding %s", text_of(world, person, name, person));
}

void apply_pick_up(const Scene *scene, const PickUpCommand *command)
{
    let_go(scene->world, carry_held_by(scene->world, scene->player.name));
    note_carry(scene->world, scene->player.name, (Id)command->person, true);
}

bool check_put_back(const World *world, const PutBackCommand *command, Outcome *outcome)
{
    (void)command;
    return carry_held_by(world, outcome->player) != NO_ROW ||
           error_set(&outcome->error, "you are holding nobody");
}

void apply_put_back(const Scene *scene, const PutBackCommand *command)
{
    (void)command;
    let_go(scene->world, carry_held_by(scene->world, scene->player.name));
}

/* 0 if the command names nobody, and nobody is held. */
static int64_t whom(const World *world, const char *player, const CarryCommand *command)
{
    Row held = carry_held_by(world, player);
    return command->person || held == NO_ROW ? command->person : world->carry.person[held];
}

static bool find_nearest_bed(const World *world, Row person, Row *clinic, Error *error)
{
    Vacancies beds = wards_vacant(world);
    const Vacancy *bed = vacancies_near_home(&beds, world, person);
    *clinic = bed ? bed->row : NO_ROW;
    vacancies_free(&beds);
    return *clinic != NO_ROW || error_set(error, "no clinic within reach has a free bed");
}

static bool find_refuge(const World *world, Row person, const CarryCommand *command, Row *building,
                        Error *error)
{
    const char *name = text_of(world, person, name, person);
    *building = person_home(world, person);
    if (command->building ? command->building == world->person.home[person]
                          : command->to == REFUGE_HOME)
        return true;
    if (command->building && !find_row(&world->building.rows, command->building, building, error))
        return false;
    if (command->building && building_use(world, *building) != BUILDING_CLINIC)
        return error_set(error, "that is neither a clinic nor %s's home", name);
    if (!has_reached(world, person, ILLNESS_ILL) && !world->person.ill[person])
        return error_set(error, "%s is not ill", name);
    if (!command->building && has_bed(world, person))
        *building = row_of(world, building, world->person.errand_place[person]);
    else if (!command->building)
        return find_nearest_bed(world, person, building, error);
    bool theirs = has_bed(world, person) &&
                  world->person.errand_place[person] == world->building.rows.id[*building];
    return theirs || ward_patients(world, *building) < ward_beds(world, *building) ||
           error_set(error, "that clinic has no free bed");
}

bool check_carry(const World *world, const CarryCommand *command, Outcome *outcome)
{
    int64_t id = whom(world, outcome->player, command);
    Row person, building;
    if (!id)
        return error_set(&outcome->error, "you are holding nobody; name a person");
    return check_may_take(world, id, &person, outcome) &&
           find_refuge(world, person, command, &building, &outcome->error) &&
           outcome_accept(outcome, "%s taken %s", text_of(world, person, name, person),
                          building == person_home(world, person) ? "home" : "to the clinic");
}

void apply_carry(const Scene *scene, const CarryCommand *command)
{
    World *world = scene->world;
    Id id = (Id)whom(world, scene->player.name, command);
    Row person = row_of(world, person, id), building, illness = illness_of(world, person);
    Error error;
    bool ok = find_refuge(world, person, command, &building, &error);
    assert(ok);
    let_go(world, carry_held_by(world, scene->player.name));
    note_carry(world, scene->player.name, id, false);

    bool diseased = has_reached(world, person, ILLNESS_ILL);
    if (diseased && world->illness.stage[illness] == ILLNESS_ILL)
        world->illness.stage[illness] = ILLNESS_IN_BED;
    errand_drop(world, person);
    if (building != person_home(world, person)) {
        world->person.errand[person] = diseased ? ERRAND_WARD : ERRAND_CLINIC;
        world->person.errand_place[person] = world->building.rows.id[building];
    }
    schedule_set_down(world, person, world->building.rows.id[building]);
    outbreaks_count(world, false);
}
