/* The years of a firm, a school or a district, as far back as memory holds them. */
#include "sim/economy/economy.h"
#include "view/cards/card.h"
#include <stdio.h>
#include <string.h>

enum {
    YEARS_SHOWN = 100,
    FIGURES_MAX = 8,
};

typedef struct {
    const char *label;
    bool is_money;
} Figure;

/* Some figures, each summed over the rows of one year. */
typedef struct {
    uint32_t year;
    double sums[FIGURES_MAX];
} Year;

typedef VEC(Year) Years;

/* Rows come in order of year. */
static void add_row(Years *years, Year row)
{
    if (!years->count || years->items[years->count - 1].year != row.year)
        vec_push(years, (Year){.year = row.year});
    for (int figure = 0; figure < FIGURES_MAX; figure++)
        years->items[years->count - 1].sums[figure] += row.sums[figure];
}

static Sum figure_text(Figure figure, double value)
{
    Sum text = sum_text(value);
    if (!figure.is_money)
        snprintf(text.text, sizeof text.text, "%.0f", value);
    return text;
}

static void describe_course(Card card, Figure figure, int index, const Year *first, size_t count)
{
    Text course = {0};
    double low = INFINITY, high = -INFINITY;
    for (const Year *year = first; year < first + count; year++) {
        low = least(low, year->sums[index]);
        high = most(high, year->sums[index]);
        text_append(&course, "%s%.6g", year == first ? "" : " ", year->sums[index]);
    }
    CardRow line = {.label = figure.label, .course = count > 1 ? course.items : NULL};
    Sum last = figure_text(figure, first[count - 1].sums[index]), from = figure_text(figure, low),
        to = figure_text(figure, high);
    if (strcmp(from.text, to.text) != 0)
        card_write(card, line, "%s (%s to %s)", last.text, from.text, to.text);
    else if (high != 0)
        card_write(card, line, "%s", last.text);
    vec_free(&course);
}

/* `figures` ends with a NULL label. It frees the years. */
static void describe_years(Card card, Years *years, const Figure *figures)
{
    size_t count = years->count < YEARS_SHOWN ? years->count : YEARS_SHOWN;
    if (!count)
        return;
    const Year *first = &years->items[years->count - count];
    char *heading = count == 1 ? text_format("Year %u", first->year)
                               : text_format("Years %u to %u", first->year, first[count - 1].year);
    card_heading(card, heading);
    for (int index = 0; figures[index].label; index++) {
        if (!figures[index].is_money || economy_of(card.world)->has_accounts)
            describe_course(card, figures[index], index, first, count);
    }
    free(heading);
    vec_free(years);
}

void describe_company_years(Card card, Id company)
{
    static const Figure figures[] = {{"Staff", false},
                                     {"Output", false},
                                     {"Sales", true},
                                     {"Sales less costs", true},
                                     {"Debt", true},
                                     {"Worth", true},
                                     {0}};
    const CompanyYearTable *year = &card.world->company_year;
    Years years = {0};
    FOR_ROWS (row, year) {
        if (year->company[row] != company && year->firm[row] != company)
            continue;
        bool heads = year->company[row] == year->firm[row];
        add_row(&years, (Year){year->year[row],
                               {year->staff[row], year->output[row], (double)year->sales_cents[row],
                                (double)(year->sales_cents[row] - year->costs_cents[row]),
                                (double)year->debt_cents[row],
                                heads ? (double)year->worth_cents[row] : 0}});
    }
    describe_years(card, &years, figures);
}

void describe_school_years(Card card, Id school)
{
    static const Figure figures[] = {{"On the roll", false},        {"Teaching staff", false},
                                     {"Teachers' level", false},    {"Pupils' mean level", false},
                                     {"Pupils' best level", false}, {0}};
    const SchoolYearTable *year = &card.world->school_year;
    Years years = {0};
    FOR_ROWS (row, year) {
        if (year->school[row] == school)
            add_row(&years,
                    (Year){year->year[row],
                           {year->pupils[row], year->teachers[row], year->teacher_level[row],
                            year->mean_level[row], year->best_level[row]}});
    }
    describe_years(card, &years, figures);
}

void describe_district_years(Card card, Id district)
{
    static const Figure figures[] = {{"Population", false},
                                     {"Jobs", false},
                                     {"Best skill", false},
                                     {"Income per adult", true},
                                     {"Household wealth", true},
                                     {"Rent per place", true},
                                     {"Revenue", true},
                                     {"Spending", true},
                                     {0}};
    const DistrictYearTable *year = &card.world->district_year;
    Years years = {0};
    FOR_ROWS (row, year) {
        if (year->district[row] == district)
            add_row(&years,
                    (Year){year->year[row],
                           {year->population[row], year->jobs[row], year->level[row],
                            (double)year->income_cents[row], (double)year->wealth_cents[row],
                            (double)year->rent_cents[row], (double)year->revenue_cents[row],
                            (double)year->spending_cents[row]}});
    }
    describe_years(card, &years, figures);
}
