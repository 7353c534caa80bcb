#include "lab/study/figures.h"
#include "sim/people/person.h"
#include "sim/survey.h"

const FigureInfo figure_infos[FIGURES] = {
    [FIGURE_COMMUTE] = {"commute", "s", -1},      [FIGURE_EMPLOYED] = {"jobs", "people", 1},
    [FIGURE_JOBLESS] = {"jobless", "people", -1}, [FIGURE_HAPPINESS] = {"happiness", "of 255", 1},
    [FIGURE_BUDGET] = {"budget", "$", 1},         [FIGURE_POPULATION] = {"population", "people", 1},
    [FIGURE_HUNGRY] = {"hungry", "people", -1},   [FIGURE_PUPILS] = {"pupils", "people", 1},
    [FIGURE_INCOME] = {"income", "$", 1},         [FIGURE_WEALTH] = {"wealth", "$", 1},
};

double district_balance(const World *world, Row district)
{
    return (double)(world->district.treasury_cents[district] -
                    world->district.debt_cents[district]) /
           100;
}

static void take_medians(const World *world, double figures[FIGURES])
{
    DistributionYearTable now = {0};
    table_init(&now.rows, table_info(TABLE_distribution_year));
    survey_distributions(world, &now);
    if (now.rows.count) {
        figures[FIGURE_INCOME] = (double)now.median_cents[DISTRIBUTION_INCOME] / 100;
        figures[FIGURE_WEALTH] = (double)now.median_cents[DISTRIBUTION_WEALTH] / 100;
    }
    table_free(&now.rows);
}

void figures_take(const World *world, double figures[FIGURES])
{
    const PersonTable *person = &world->person;
    double commuters = 0;
    for (Figure figure = 0; figure < FIGURES; figure++)
        figures[figure] = 0;
    FOR_ROWS (row, person) {
        if ((person->company[row] || person->gateway[row] || person->school[row]) &&
            person->commute_ticks[row]) {
            figures[FIGURE_COMMUTE] += person->commute_ticks[row] * TICK_S;
            commuters++;
        }
        figures[FIGURE_EMPLOYED] += person->company[row] || person->gateway[row];
        figures[FIGURE_JOBLESS] += is_jobless(world, row);
        figures[FIGURE_HAPPINESS] += person->happiness[row];
        figures[FIGURE_HUNGRY] += person->hungry[row];
        figures[FIGURE_PUPILS] += person->school[row] != 0;
    }
    FOR_ROWS (row, &world->district)
        figures[FIGURE_BUDGET] += district_balance(world, row);
    take_medians(world, figures);
    figures[FIGURE_POPULATION] = person->rows.count;
    figures[FIGURE_COMMUTE] /= most(commuters, 1);
    figures[FIGURE_HAPPINESS] /= most(person->rows.count, 1);
    for (Figure figure = 0; figure < FIGURES; figure++)
        figures[figure] = round(figures[figure] * 10) / 10;
}
