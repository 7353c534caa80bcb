/* The statistics that go by the year: incomes, wealth, rents, trades and skills. */
#include "sim/survey.h"
#include "view/cards/card.h"
#include "view/layers/layers.h"

/* Whether the last rows of a yearly table are older than the last midnight. */
static bool lacks_present(const World *world, const Table *years)
{
    return !years->count || world_day(world) % (uint32_t)world->rules->clock.days_per_year;
}

/* Lists a yearly table with `list`, and then what `survey` finds now, if that is newer. */
#define LIST_YEARS(world, table, survey, list, rows)                                               \
    do {                                                                                           \
        list(world, &(world)->table, 0, rows);                                                     \
        if (!lacks_present(world, &(world)->table.rows))                                           \
            break;                                                                                 \
        __typeof__(((World *)0)->table) present = {0};                                             \
        table_init(&present.rows, table_info(TABLE_##table));                                      \
        survey(world, &present);                                                                   \
        list(world, &present, (world)->table.rows.next_id - 1, rows);                              \
        table_free(&present.rows);                                                                 \
    } while (0)

static void list_distributions(const World *world, const DistributionYearTable *year,
                               int64_t past_id, RowSet *rows)
{
    (void)world;
    FOR_ROWS (row, year)
        rows_add(rows, &(DistributionRow){
                           past_id + year->rows.id[row], year->year[row], year->kind[row],
                           year->mean_cents[row], year->p10_cents[row], year->p25_cents[row],
                           year->median_cents[row], year->p75_cents[row], year->p90_cents[row],
                           year->p99_cents[row], year->gini[row], year->top_tenth_share[row]});
}

void list_distribution(const Views *views, const Channel *channel, RowSet *rows)
{
    (void)channel;
    LIST_YEARS(views->world, distribution_year, survey_distributions, list_distributions, rows);
}

static void list_trade_years(const World *world, const ProcessYearTable *year, int64_t past_id,
                             RowSet *rows)
{
    uint32_t year_days = (uint32_t)world->rules->clock.days_per_year;
    FOR_ROWS (row, year) {
        uint32_t days =
            year->year[row] < world_year(world) ? year_days : world_day(world) % year_days;
        rows_add(rows, &(TradeYearRow){past_id + year->rows.id[row], year->year[row],
                                       year->process[row], year->firms[row], year->sites[row],
                                       year->staff[row], year->vacancies[row], year->skilled[row],
                                       year->level[row], year->pay_cents[row], year->premium[row],
                                       year->output[row] / most(days, 1)});
    }
}

void list_trade_year(const Views *views, const Channel *channel, RowSet *rows)
{
    (void)channel;
    LIST_YEARS(views->world, process_year, survey_processes, list_trade_years, rows);
}

static void list_skill_years(const World *world, const SkillYearTable *year, int64_t past_id,
                             RowSet *rows)
{
    (void)world;
    FOR_ROWS (row, year)
        rows_add(rows, &(SkillYearRow){past_id + year->rows.id[row], year->year[row],
                                       year->skill[row], year->level[row], year->workers[row],
                                       year->worker_level[row], year->pay_cents[row]});
}

void list_skill_year(const Views *views, const Channel *channel, RowSet *rows)
{
    (void)channel;
    LIST_YEARS(views->world, skill_year, survey_skills, list_skill_years, rows);
}

void list_skill(const Views *views, const Channel *channel, RowSet *rows)
{
    (void)channel;
    for (int skill = 0; skill < SKILLS; skill++)
        rows_add(rows, &(SkillRow){skill + 1, views->world->rules->skills.names.items[skill]});
}

/* A trade that nobody wanted to begin has no cause noted. NULL if nothing is amiss. */
static char *hindrance_of(const World *world, Row process, Id good)
{
    Cause cause = cause_of(&world->process, process);
    if (cause.reason)
        return cause_text(world, cause);
    if (world->rules->process.items[process].least_level && !world->process.skilled[process])
        return cause_text(world, (Cause){REASON_LACKS_SKILL, process + 1});
    bool unwanted = good && world_day(world) && !world->good.makers[good - 1];
    return unwanted ? text_format("Too little of what it makes is asked for") : NULL;
}

void list_trade(const Views *views, const Channel *channel, RowSet *rows)
{
    (void)channel;
    const World *world = views->world;
    FOR_ROWS (row, &world->process) {
        const ProcessRules *process = &world->rules->process.items[row];
        int64_t good = process->outputs.count ? process->outputs.items[0].good + 1 : 0;
        Words name = in_words(process->name),
              product = in_words(good ? world->rules->good.items[good - 1].name : "");
        char *skills = process_skills_text(world, process),
             *hindrance = hindrance_of(world, row, (Id)good);
        rows_add(rows, &(TradeRow){row + 1, name.text, process->tier, skills, process->least_level,
                                   product.text, good, hindrance});
        free(skills);
        free(hindrance);
    }
}
