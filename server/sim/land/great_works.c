#include "sim/land/great_works.h"
#include "sim/economy/companies.h"
#include "sim/economy/contracts.h"
#include "sim/economy/economy.h"
#include "sim/land/premises.h"
#include "sim/life/staffing.h"
#include "sim/people/person.h"

static bool has_water(const World *world)
{
    FOR_ROWS (area, &world->area) {
        if (world->area.kind[area] == AREA_WATER)
            return true;
    }
    return false;
}

Lacks work_lacks(const World *world, Row work)
{
    const GreatWorkRules *rules = work_rules(world, work);
    Row rival = work == WORK_HARBOUR ? WORK_DEPOT : WORK_HARBOUR;
    if (work == WORK_STATION && !world->station.rows.count)
        return (Lacks){1, {{REASON_NO_RAILWAY, work + 1}}};
    if ((work == WORK_HARBOUR || work == WORK_DEPOT) &&
        world->great_work.state[rival] != WORK_UNPLANNED)
        return (Lacks){1, {{REASON_RIVAL_WORK, rival + 1}}};
    if (work == WORK_HARBOUR && !has_water(world))
        return (Lacks){1, {{REASON_INLAND, work + 1}}};
    Lacks lacks = {0};
    if (world->person.rows.count < most(rules->least_residents, 1))
        lacks.items[lacks.count++] = (Cause){REASON_FEW_RESIDENTS, work + 1};
    if (world->great_work.skilled[work] < (uint32_t)rules->least_skilled)
        lacks.items[lacks.count++] = (Cause){REASON_FEW_SKILLED, work + 1};
    return lacks;
}

void work_tell_lack(Text *text, const World *world, Reason reason, Row work)
{
    const GreatWorkRules *rules = work_rules(world, work);
    if (reason == REASON_RIVAL_WORK)
        text_append(text, "The town has chosen a %s instead", work_name(work));
    else if (reason == REASON_INLAND)
        text_append(text, "The town has no water; a freight depot would do instead");
    else if (reason == REASON_NO_RAILWAY)
        text_append(text,
                    "The town has no station for it to stand by; lay track and build one first");
    else if (reason == REASON_FEW_RESIDENTS)
        text_append(text, "It needs a town of %d, and this one has %u residents",
                    rules->least_residents, world->person.rows.count);
    else if (reason == REASON_UNFUNDED)
        text_append(text, "No district has taken %d%% of its shares",
                    100 - share_percent(world, work, NO_ROW));
    if (reason != REASON_FEW_SKILLED)
        return;
    text_append(text, "It needs %d adults with a level of %d in ", rules->least_skilled,
                rules->least_level);
    for (size_t i = 0; i < rules->skills.count; i++)
        text_append(text, "%s%s", i == 0 ? "" : (i + 1 < rules->skills.count ? ", " : " or "),
                    world->rules->skills.names.items[rules->skills.items[i]]);
    text_append(text, ", and the town has %u", world->great_work.skilled[work]);
}

static void enter(World *world, Row work, GreatWorkState state)
{
    world->great_work.state[work] = (uint8_t)state;
    world->great_work.since_day[work] = world_day(world);
}

void work_propose(World *world, Row work, const Siting *siting)
{
    GreatWorkTable *table = &world->great_work;
    Cost cost = work_cost(world, work);
    table->materials[work] = cost.materials;
    table->price_cents[work] = cost_cents(world, cost);
    table->serves[work] = work_places(world, work);
    enter(world, work, WORK_FUNDING);

    Row site = building_add(world, siting->kind, siting_footprint(siting),
                            (uint8_t)world->rules->building[siting->kind].floors);
    building_register(world, site);
    building_set_state(world, site, STATE_SITE);
    world->building.ready_tick[site] = TICK_MAX;
    set_cause(&world->building, site, (Cause){REASON_UNFUNDED, work + 1});
    table->building[work] = world->building.rows.id[site];
}

uint32_t work_last_funding_day(const World *world, Row work)
{
    return world->great_work.since_day[work] + (uint32_t)world->rules->great_works.funding_days - 1;
}

static double building_ticks(const World *world, Row work)
{
    return ticks_in(world, 1440 * per_year(world, work_rules(world, work)->building_years));
}

static void announce(World *world, Row work, const char *what)
{
    news_tell(world, NO_ROW, building_point(world, work_building(world, work)), "The %s %s",
              work_name(work), what);
}

void work_begin_if_funded(World *world, Row work)
{
    if (world->great_work.state[work] != WORK_FUNDING || share_percent(world, work, NO_ROW) < 100)
        return;
    Row site = work_building(world, work);
    enter(world, work, WORK_BUILDING);
    world->building.ready_tick[site] = world_tick(world) + (int64_t)building_ticks(world, work);
    /* Without money, its shareholders have brought the materials from their stores. */
    world->building.materials_due[site] =
        economy_of(world)->has_accounts ? world->great_work.materials[work] : 0;
    set_cause(&world->building, site, NO_CAUSE);
    announce(world, work, "is paid for, and building has begun");
}

void work_give_up(World *world, Row work)
{
    announce(world, work, "has been given up, and its shares refunded");
    building_demolish(world, work_building(world, work));
    FOR_ROWS (row, &world->offer) {
        if (world->offer.kind[row] == OFFER_SHARE && world->offer.subject[row] == work + 1 &&
            offer_is_live(world, row))
            offer_close(world, row, OFFER_EXPIRED, "the work was given up");
    }
    shares_refund(world, work);
    world->great_work.building[work] = 0;
    enter(world, work, WORK_UNPLANNED);
}

double work_progress(const World *world, Row work)
{
    Row site = work_building(world, work);
    double left = (double)(world->building.ready_tick[site] - world_tick(world)) /
                  most(building_ticks(world, work), 1);
    double due = world->building.materials_due[site] / most(world->great_work.materials[work], 1);
    return clamp(1 - most(left, due), 0, 1);
}

/* It counts no further than a work needs. */
void great_works_count_skilled(World *world)
{
    FOR_ROWS (work, &world->great_work) {
        const GreatWorkRules *rules = work_rules(world, work);
        uint32_t count = 0;
        FOR_ROWS (row, &world->person) {
            if (count >= (uint32_t)rules->least_skilled)
                break;
            bool skilled = false;
            FOR_EACH (skill, &rules->skills)
                skilled |= world->person.skill[row][*skill] >= rules->least_level;
            count += skilled && is_of_working_age(world, row);
        }
        world->great_work.skilled[work] = count;
    }
}

void great_works_open(World *world)
{
    FOR_ROWS (work, &world->great_work) {
        Row site = work_building(world, work);
        if (world->great_work.state[work] != WORK_BUILDING || !building_is_open(world, site))
            continue;
        enter(world, work, WORK_OPEN);
        work_pay_builders(world, work);
        work_allot_places(world, work);
        if (work == WORK_UNIVERSITY) {
            school_open(world, site, LEVEL_UNIVERSITY);
            town_restaff(world);
        }
        announce(world, work, "has opened");
    }
}

void great_works_close_day(World *world)
{
    FOR_ROWS (work, &world->great_work) {
        if (world->great_work.state[work] == WORK_FUNDING &&
            world_day(world) >= work_last_funding_day(world, work))
            work_give_up(world, work);
        if (work_is_open(world, work)) {
            work_keep_up(world, work);
            work_allot_places(world, work);
        }
    }
    great_works_count_skilled(world);
}
