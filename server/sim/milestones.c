#include "sim/milestones.h"
#include "sim/economy/economy.h"
#include "sim/economy/entrepreneurs.h"
#include "sim/economy/player_firms.h"
#include "sim/economy/work_shares.h"
#include "sim/people/schools.h"
#include "world/prices.h"

/* No milestone of residents is nearer to the last than this. */
#define LEAST_RESIDENTS 10.0

/* Figures that rise by a share, each rounded to two digits and to whole units. */
typedef struct {
    double first, share, least_step, unit;
} Series;

static Series series_of(const World *world, Ladder ladder)
{
    const MilestonesRules *rules = &world->rules->milestones;
    double wage = first_wage_cents(world), unit = economy_of(world)->has_accounts ? 100 : wage;
    switch (ladder) {
    case LADDER_HAPPINESS:
        return (Series){rules->happiness_step, 0, rules->happiness_step, 1};
    case LADDER_PROFIT:
        return (Series){rules->first_profit * wage / unit, rules->profit_step, 1, unit};
    case LADDER_WEALTH:
        return (Series){rules->first_wealth * wage / unit, rules->wealth_step, 1, unit};
    default:
        return (Series){LEAST_RESIDENTS, rules->residents_step, LEAST_RESIDENTS, 1};
    }
}

/* In units, as is `goal`, which is 0 before the first. */
static double goal_after(const Series *series, double goal)
{
    double next = goal ? goal * (1 + series->share) : series->first, step = series->least_step;
    if (!series->share)
        return goal + step;
    while (next >= 100 * step)
        step *= 10;
    return most(round(next / step), floor(goal / step) + 1) * step;
}

double ladder_goal(const World *world, Ladder ladder, uint32_t passed)
{
    Series series = series_of(world, ladder);
    double goal = 0;
    for (uint32_t i = 0; i < passed && goal < AMOUNT_MAX; i++)
        goal = goal_after(&series, goal);
    return goal * series.unit;
}

typedef struct {
    uint32_t passed;
    double figure;
} Reading;

static Reading on_series(const World *world, Ladder ladder, double figure)
{
    Series series = series_of(world, ladder);
    Reading reading = {0, figure};
    for (double goal = 0; (goal = goal_after(&series, goal)) * series.unit <= figure;)
        reading.passed++;
    return reading;
}

static Reading counted(uint32_t count)
{
    return (Reading){count, count};
}

static uint32_t town_tier(const World *world)
{
    uint32_t tier = 0;
    FOR_ROWS (row, &world->company)
        tier = (uint32_t)most(tier, company_process(world, row)->tier);
    return tier;
}

static bool has_trade_school(const World *world, Row district)
{
    FOR_ROWS (row, &world->school) {
        if (world->school.level[row] == LEVEL_TRADE &&
            building_district(world, school_building(world, row)) == district)
            return true;
    }
    return false;
}

static uint32_t works_open(const World *world)
{
    uint32_t count = 0;
    FOR_ROWS (work, &world->great_work)
        count += work_is_open(world, work);
    return count;
}

static uint32_t works_shared_in(const World *world, Row district)
{
    uint32_t count = 0;
    FOR_ROWS (work, &world->great_work)
        count += share_percent(world, work, district) > 0;
    return count;
}

/* A town, a district or an entrepreneur with their firm. */
typedef struct {
    HolderKind kind;
    Id id;
    Row row;
    FirmTotals firm;
} Holder;

static Reading measure(const World *world, Ladder ladder, const Holder *holder)
{
    const DistrictTable *district = &world->district;
    const FirmTotals *firm = &holder->firm;
    Row row = holder->row;
    switch (ladder) {
    case LADDER_TOWN_RESIDENTS:
        return on_series(world, ladder, world->person.rows.count);
    case LADDER_TOWN_TIER:
        return counted(town_tier(world));
    case LADDER_GREAT_WORKS:
        return counted(works_open(world));
    case LADDER_SHARES:
        return counted(works_shared_in(world, row));
    case LADDER_RESIDENTS:
        return on_series(world, ladder, district->population[row]);
    case LADDER_HAPPINESS:
        return on_series(world, ladder, round(district->happiness[row]));
    case LADDER_DEBT:
        return counted(!district->debt_cents[row]);
    case LADDER_TRADE_SCHOOL:
        return counted(has_trade_school(world, row));
    case LADDER_SITES:
        return counted(firm->sites);
    case LADDER_PROFIT:
        return on_series(world, ladder, firm->profit_cents);
    case LADDER_STAKE:
        return counted(firm->sites && !world->company.stake_cents[firm->head]);
    case LADDER_FIRM_TIER:
        return counted(firm->tier);
    case LADDER_WEALTH:
        return on_series(world, ladder, (double)world->entrepreneur.wealth_cents[row]);
    default:
        abort();
    }
}

/* A figure that wavers about a milestone reaches it only once. */
static uint32_t slack_of(Ladder ladder)
{
    return ladder == LADDER_TOWN_RESIDENTS || ladder == LADDER_RESIDENTS ||
           ladder == LADDER_HAPPINESS || ladder == LADDER_PROFIT || ladder == LADDER_WEALTH;
}

/* `rows` has one more than the row of each ladder and holder. */
static void review(World *world, const Map *rows, const Holder *holder)
{
    MilestoneTable *milestone = &world->milestone;
    for (Ladder ladder = 0; ladder < LADDERS; ladder++) {
        if (ladder_holder(ladder) != holder->kind)
            continue;
        Reading reading = measure(world, ladder, holder);
        uint32_t known = map_get(rows, map_key(ladder, holder->id));
        Row row = known ? known - 1 : table_add(&milestone->rows);
        bool rose = reading.passed > milestone->passed[row];
        /* What a holder begins with is no feat, but for the company that made them one. */
        bool earned = rose && (known || ladder == LADDER_SITES);
        if (rose || reading.passed + slack_of(ladder) < milestone->passed[row]) {
            milestone->passed[row] = reading.passed;
            milestone->reached_tick[row] = earned ? (int64_t)most(1, (double)world_tick(world)) : 0;
        }
        milestone->ladder[row] = (uint8_t)ladder;
        milestone->holder[row] = holder->id;
        milestone->figure[row] = reading.figure;
        milestone->company[row] =
            holder->firm.sites ? world->company.rows.id[holder->firm.head] : 0;
    }
}

static Map index_rows(const World *world, const Holders *only)
{
    const MilestoneTable *milestone = &world->milestone;
    Map rows = {0};
    FOR_ROWS (row, milestone) {
        if (!only || holders_have(only, world, row))
            map_set(&rows, map_key(milestone->ladder[row], milestone->holder[row]), row + 1);
    }
    return rows;
}

static void review_district(World *world, const Map *rows, Row row)
{
    review(world, rows, &(Holder){.kind = HOLDER_DISTRICT, .id = district_id(row), .row = row});
}

static void review_entrepreneur(World *world, const Map *rows, Row row, FirmTotals firm)
{
    review(world, rows,
           &(Holder){HOLDER_ENTREPRENEUR, world->entrepreneur.rows.id[row], row, firm});
}

static void review_town(World *world, const Map *rows)
{
    review(world, rows, &(Holder){.kind = HOLDER_TOWN, .id = 1});
}

void milestones_review(World *world)
{
    MilestoneTable *milestone = &world->milestone;
    FOR_ROWS (row, milestone) {
        Row district = find_of(world, district, milestone->holder[row]);
        if (ladder_holder(milestone->ladder[row]) == HOLDER_DISTRICT &&
            (district == NO_ROW || !district_has_steward(world, district)))
            table_remove(&milestone->rows, row);
    }
    Map rows = index_rows(world, NULL);
    review_town(world, &rows);
    FOR_ROWS (row, &world->district) {
        if (district_has_steward(world, row))
            review_district(world, &rows, row);
    }
    FirmTotals *firms = world->entrepreneur.rows.count ? player_firms_total(world) : NULL;
    for (Row row = 0; firms && row < world->entrepreneur.rows.end; row++)
        review_entrepreneur(world, &rows, row, firms[row]);
    free(firms);
    map_free(&rows);
}

Holders player_holders(const World *world, const char *player)
{
    Row steward = steward_named(world, player), entrepreneur = entrepreneur_named(world, player);
    return (Holders){{1, steward == NO_ROW ? 0 : world->steward.district[steward],
                      entrepreneur == NO_ROW ? 0 : world->entrepreneur.rows.id[entrepreneur]}};
}

void milestones_review_player(World *world, const char *player)
{
    Holders holders = player_holders(world, player);
    Map rows = index_rows(world, &holders);
    if (holders.ids[HOLDER_DISTRICT])
        review_district(world, &rows, district_row(holders.ids[HOLDER_DISTRICT]));
    Row entrepreneur = find_of(world, entrepreneur, holders.ids[HOLDER_ENTREPRENEUR]);
    if (entrepreneur != NO_ROW)
        review_entrepreneur(world, &rows, entrepreneur, player_firm_total(world, entrepreneur));
    map_free(&rows);
}
