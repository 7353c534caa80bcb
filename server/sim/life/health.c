#include "sim/life/health.h"
#include "sim/disease/illness.h"
#include "sim/economy/market.h"
#include "sim/economy/treasury.h"
#include "sim/people/activity.h"
#include "sim/people/biography.h"
#include "world/great_works.h"

/* Death is this many times likelier at no health than at FRAIL_BELOW or more. */
#define FRAILTY 6.0

double health_ailment_chance(const World *world, Row row)
{
    const PersonTable *person = &world->person;
    double years = person->age[row] / 40.0;
    return world->rules->life.illness_per_day * (0.5 + years * years / 2) *
           (1 + person->hungry[row]) *
           (1 + world->rules->pollution.ailments *
                    world->building.pollution[person_home(world, row)] / 100) /
           work_factor(world, WORK_HOSPITAL, person->home[row]);
}

static void risk_ailment(World *world, Row row, const char *purpose)
{
    PersonTable *person = &world->person;
    person->ill[row] = befalls(world, row, purpose, health_ailment_chance(world, row));
    if (person->ill[row])
        biography_note(world, row, LIFE_FELL_ILL, 0, NULL);
}

static void fall_ill_or_mend(World *world, Row row)
{
    const Rules *rules = world->rules;
    PersonTable *person = &world->person;
    if (!person->ill[row])
        risk_ailment(world, row, "illness");
    else if (befalls(world, row, "mending",
                     most(rules->life.mending_per_day,
                          person->medicated[row] * rules->medicine.mending_per_day)))
        person->ill[row] = false;
}

double health_own_share(const World *world, Row patient)
{
    Row district = building_district(world, person_home(world, patient));
    return treasury_is_empty(world, district) ? 1
                                              : 1 - world->district.care_percent[district] / 100.0;
}

/* The household pays, and has its district's share back at once. */
static double buy_medicine(World *world, Market *market, Row patient, const Want *want,
                           double amount)
{
    Row household = person_household(world, patient);
    double own_share = health_own_share(world, patient);
    int64_t before = world->household.cash_cents[household];
    double got = market_buy(market, world, want, amount,
                            own_share > 0 ? funds(world, PURSE(household)) / own_share : INFINITY,
                            PURSE(household), MONEY_PURCHASES);
    double cents = (double)(before - world->household.cash_cents[household]);
    pay(world, TREASURY(building_district(world, want->building)), PURSE(household),
        whole_cents(ceil(cents * (1 - own_share))), MONEY_CARE);
    return got;
}

/* Any medicine will do, and three quarters of a dose. Going without is no grievance. */
static bool take_medicine(World *world, Market *market, const Rows *medicines, Row patient)
{
    double dose = world->rules->medicine.dose_per_day, lacking = dose;
    Luck luck = person_luck(world, patient, "medicine");
    size_t first = luck_below(&luck, (uint32_t)medicines->count);
    for (size_t i = 0; i < medicines->count && lacking > CRUMB; i++) {
        Want want = {medicines->items[(first + i) % medicines->count], person_home(world, patient),
                     false, &luck};
        lacking -= buy_medicine(world, market, patient, &want, lacking);
    }
    Row good = medicines->items[first];
    if (lacking * world->good.price_cents[good] * health_own_share(world, patient) <=
        funds(world, PURSE(person_household(world, patient))))
        good_want_in_vain(world, good, lacking);
    return lacking <= dose / 4;
}

bool health_needs_medicine(const World *world, Row row)
{
    return world->person.ill[row] || has_reached(world, row, ILLNESS_ILL) ||
           world->person.age[row] >= world->rules->medicine.from_years;
}

/* Whoever comes last may find none left, so the queue starts somewhere else each day. */
static void give_medicine(World *world, Slice slice)
{
    Rows medicines = {0}, patients = {0};
    FOR_ROWS (good, &world->good) {
        if (world->rules->good.items[good].medicine)
            vec_push(&medicines, good);
    }
    FOR_SLICE (row, &world->person, slice) {
        world->person.medicated[row] = false;
        if (medicines.count && health_needs_medicine(world, row))
            vec_push(&patients, row);
    }
    Market *market = market_open(world);
    Luck luck = luck_today(world, "patients", 0);
    size_t first = luck_below(&luck, (uint32_t)patients.count);
    for (size_t i = 0; i < patients.count; i++) {
        Row patient = patients.items[(first + i) % patients.count];
        world->person.medicated[patient] = take_medicine(world, market, &medicines, patient);
    }
    market_close(market);
    vec_free(&patients);
    vec_free(&medicines);
}

/* A day of illness is paid for as it begins. */
static void lose_or_recover(World *world, Row row)
{
    const LifeRules *rules = &world->rules->life;
    PersonTable *person = &world->person;
    int hunger = person->hungry[row] * rules->hunger_cost_per_day,
        ailment = person->ill[row] * rules->illness_cost_per_day;
    bool diseased = has_reached(world, row, ILLNESS_ILL);
    int change = hunger + ailment || diseased ? -hunger - ailment : rules->recovery_per_day;
    person->health[row] = (uint8_t)clamp(person->health[row] + change, 0, UINT8_MAX);
    if (diseased)
        illness_harm(world, row);

    if (person->health[row] >= FRAIL_BELOW)
        person->weakened_by[row] = DEATH_NONE;
    else if (hunger > ailment)
        person->weakened_by[row] = DEATH_HUNGER;
    else if (ailment && !person->weakened_by[row])
        person->weakened_by[row] = DEATH_AILMENT;
}

void health_begin(World *world)
{
    FOR_ROWS (row, &world->person) {
        risk_ailment(world, row, "first illness");
        lose_or_recover(world, row);
    }
}

void health_close_day(World *world, Slice slice)
{
    FOR_SLICE (row, &world->person, slice) {
        fall_ill_or_mend(world, row);
        lose_or_recover(world, row);
    }
    give_medicine(world, slice);
}

double health_frailty(const World *world, Row person)
{
    return 1 + (FRAILTY - 1) * most(1 - world->person.health[person] / FRAIL_BELOW, 0);
}
