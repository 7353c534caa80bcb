#include "sim/measures.h"
#include "sim/people/person.h"
#include <strings.h>

/* The slower of a link's two directions counts. */
static void fill_congestion(const World *world, double *values)
{
    const Network *network = &world->network;
    FOR_EACH (step, &network->steps) {
        values[step->link] = 0;
        for (int way = 0; way < 2; way++) {
            uint32_t index = network->chains.items[step->chain].roads[way];
            if (index == NO_INDEX)
                continue;
            const Road *road = &network->roads.items[index];
            double all_ms = most((double)road->usual_ms + road->delay_ms, 1);
            values[step->link] = most(values[step->link], 100.0 * road->delay_ms / all_ms);
        }
    }
}

/* Gives each home the mean over its residents, leaving out those for whom `of` is NaN. */
static void average_by_home(const World *world, double *values, double (*of)(const World *, Row))
{
    uint32_t *counts = memory_new(world->building.rows.end, sizeof *counts);
    FOR_ROWS (person, &world->person) {
        double value = of(world, person);
        if (isnan(value))
            continue;
        Row home = table_row(&world->building.rows, world->person.home[person]);
        values[home] = counts[home]++ ? values[home] + value : value;
    }
    FOR_ROWS (home, &world->building) {
        if (counts[home])
            values[home] /= counts[home];
    }
    free(counts);
}

static double best_skill(const World *world, Row person)
{
    double best = 0;
    for (int skill = 0; skill < SKILLS; skill++)
        best = most(best, world->person.skill[person][skill]);
    return is_of_working_age(world, person) ? best : NAN;
}

static double percent_if_unemployed(const World *world, Row person)
{
    return is_of_working_age(world, person) ? 100.0 * !world->person.company[person] : NAN;
}

static double percent_if_hungry(const World *world, Row person)
{
    return 100.0 * world->person.hungry[person];
}

static void fill_skill(const World *world, double *values)
{
    average_by_home(world, values, best_skill);
}

static void fill_unemployment(const World *world, double *values)
{
    average_by_home(world, values, percent_if_unemployed);
}

static void fill_hunger(const World *world, double *values)
{
    average_by_home(world, values, percent_if_hungry);
}

const Measure measures[] = {
    {"congestion", "Congestion", "% of driving time lost", 0, 80, false, TABLE_link,
     fill_congestion},
    {"skill", "Skill", "adults' best level", 0, 255, true, TABLE_building, fill_skill},
    {"unemployment", "Unemployment", "% of working age", 0, 50, false, TABLE_building,
     fill_unemployment},
    {"hunger", "Hunger", "% of residents", 0, 100, false, TABLE_building, fill_hunger},
    {0},
};

const Measure *measure_named(const char *name, Error *error)
{
    for (const Measure *measure = measures; measure->name; measure++) {
        if (strcasecmp(measure->name, name) == 0)
            return measure;
    }
    Text names = {0};
    for (const Measure *measure = measures; measure->name; measure++)
        text_append(&names, "%s%s", measure == measures ? "" : ", ", measure->name);
    error_set(error, "there is no layer '%.40s'; choose from %s", name, names.items);
    vec_free(&names);
    return NULL;
}

double *measure_take(const Measure *measure, const World *world)
{
    size_t count = world_table(world, measure->table)->end;
    double *values = memory_new(count, sizeof *values);
    for (size_t row = 0; row < count; row++)
        values[row] = NAN;
    measure->fill(world, values);
    return values;
}
