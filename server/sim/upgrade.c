#include "sim/upgrade.h"
#include "sim/economy/finance.h"
#include "sim/economy/planning.h"
#include "sim/economy/upkeep.h"
#include "sim/land/first_owners.h"
#include "sim/land/great_works.h"
#include "sim/life/staffing.h"
#include "sim/life/strangers.h"
#include "sim/seasons.h"

static void upgrade_learning(World *world)
{
    FOR_ROWS (row, &world->person)
        stranger_attain(world, row);
    vocations_survey(world);
    curricula_choose(world);
    curricula_staff(world);
    pay_find_wage_level(world);
}

void sim_upgrade(World *world)
{
    upgrade_learning(world);
    goods_count_makers(world);
    finance_begin(world);
    firms_appraise(world);
    property_found(world);
    upkeep_survey(world);
    season_upgrade(world);
    great_works_count_skilled(world);
}
