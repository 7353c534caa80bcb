#include "lab/study/effects.h"
#include "lab/study/figures.h"
#include "world/society.h"

static void read_town(Readings *readings, const Observation *seen)
{
    double figures[FIGURES];
    figures_take(seen->world, figures);
    for (Figure figure = 0; figure < FIGURES; figure++) {
        const FigureInfo *info = &figure_infos[figure];
        vec_push(readings, (Reading){text_format("%s", info->name), info->unit, "town",
                                     info->better, 1, figures[figure]});
        if (figure == FIGURE_BUDGET && seen->own_district != NO_ROW)
            vec_push(readings, (Reading){text_format("your district's budget"), "$", "town", 1, 1,
                                         district_balance(seen->world, seen->own_district)});
    }
}

static void read_travel(Readings *readings, const Observation *seen)
{
    const TravelTotals *totals = &seen->sums->totals;
    double journeys = 0;
    for (Mode mode = 0; mode < MODES; mode++)
        journeys += totals->journeys[mode];
    vec_push(readings,
             (Reading){text_format("journeys"), "a day", "travel", 0, 1, journeys / seen->days});
    for (Mode mode = 0; mode < MODE_LORRY; mode++)
        vec_push(readings, (Reading){text_format("%s share", enum_mode.values[mode]), "%", "travel",
                                     0, 2, 100 * totals->journeys[mode] / most(journeys, 1)});
    /* Outsiders who turn away from a jam take their hours with them, which is no gain. */
    const struct {
        const char *name, *unit;
        int better;
        double sum;
    } sums[] = {
        {"travelled", "hours a day", -1, totals->travelled_s / 3600},
        {"outsiders' journeys", "a day", 0, totals->other_journeys},
        {"outsiders travelled", "hours a day", 0, totals->others_s / 3600},
        {"driven", "vehicle-km a day", -1, totals->vehicle_m / 1000},
        {"emissions", "kg of CO2 a day", -1, totals->co2_g / 1000},
        {"found no way", "a day", -1, seen->unroutable},
    };
    for (size_t i = 0; i < COUNT_OF(sums); i++)
        vec_push(readings, (Reading){text_format("%s", sums[i].name), sums[i].unit, "travel",
                                     sums[i].better, 1, sums[i].sum / seen->days});
}

static void read_groups(Readings *readings, const Observation *seen)
{
    static const char *const sections[GROUPINGS] = {"district", "age", "income"};
    const Groups *groups = seen->groups;
    const PersonTable *person = &seen->world->person;
    Sample happiness[GROUPS] = {0};
    FOR_ROWS (row, person) {
        const Membership *member = groups_find(groups, person->rows.id[row]);
        for (Grouping by = 0; member && by < GROUPINGS; by++)
            sample_add(&happiness[member->of[by]], person->happiness[row]);
    }
    for (size_t group = 0; group < GROUPS; group++) {
        if (groups->sizes[group] == 0 || groups->sizes[group] == groups->town->person.rows.count)
            continue;
        char *name = group_name(groups, group);
        const char *section = sections[grouping_of(group)];
        vec_push(readings, (Reading){text_format("%s: travel cost", name), "min a day", section, -1,
                                     2, seen->cost_min[group] / seen->days / groups->sizes[group]});
        vec_push(readings, (Reading){text_format("%s: happiness", name), "of 255", section, 1, 1,
                                     happiness[group].mean});
        free(name);
    }
}

Readings readings_take(const Observation *observation)
{
    Readings readings = {0};
    read_town(&readings, observation);
    read_travel(&readings, observation);
    read_groups(&readings, observation);
    return readings;
}

void readings_free(Readings *readings)
{
    FOR_EACH (reading, readings)
        free(reading->name);
    vec_free(readings);
}

void effects_add_pair(Effects *effects, const Readings pair[2])
{
    for (size_t i = 0; i < pair[0].count; i++) {
        if (i == effects->count) {
            vec_push(effects, (Effect){.measure = pair[0].items[i]});
            effects->items[i].measure.name = text_format("%s", pair[0].items[i].name);
        }
        Effect *effect = &effects->items[i];
        for (int side = 0; side < 2; side++)
            sample_add(&effect->sides[side], pair[side].items[i].value);
        sample_add(&effect->change, pair[1].items[i].value - pair[0].items[i].value);
    }
}

void effects_free(Effects *effects)
{
    FOR_EACH (effect, effects)
        free(effect->measure.name);
    vec_free(effects);
}

bool change_is_clear(const Sample *change)
{
    return change->count >= RUNS_FOR_A_VERDICT && fabs(change->mean) > sample_margin(change);
}

static double shown(const Effect *effect, double value)
{
    double scale = pow(10, effect->measure.decimals);
    return round(value * scale) / scale + 0.0;
}

/* It goes by the figures as they are shown, too, so that it never contradicts them. */
static const char *verdict_on(const Effect *effect)
{
    const Sample *change = &effect->change;
    double difference = shown(effect, change->mean),
           margin = change->count > 1 ? shown(effect, sample_margin(change)) : 0;
    if (difference == 0 && margin == 0)
        return "same";
    if (!change_is_clear(change) || fabs(difference) <= margin)
        return "unclear";
    if (effect->measure.better == 0)
        return difference > 0 ? "higher" : "lower";
    return difference * effect->measure.better > 0 ? "better" : "worse";
}

json_t *effects_tabulate(const Effects *effects)
{
    json_t *rows = json_array();
    FOR_EACH (effect, effects) {
        const Sample *change = &effect->change;
        json_array_append_new(
            rows,
            json_pack("[ssfffsos]", effect->measure.name, effect->measure.unit,
                      shown(effect, effect->sides[0].mean), shown(effect, effect->sides[1].mean),
                      shown(effect, change->mean), verdict_on(effect),
                      change->count > 1 ? json_real(shown(effect, sample_margin(change)))
                                        : json_null(),
                      effect->measure.section));
    }
    return json_pack("{s[ssssssss] so}", "columns", "measure", "unit", "without", "with",
                     "difference", "verdict", "margin", "section", "rows", rows);
}
