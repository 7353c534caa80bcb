#include "sim/life_expectancy.h"
#include "sim/economy/care.h"
#include "sim/life/health.h"
#include "sim/life/life.h"

/* Risks are pooled by decade of age, as a district has too few people of each year. */
enum {
    DECADES = 10,
    OLDEST_YEARS = 120
};

typedef struct {
    double people, death_factors, ailments;
} Pool;

static int decade_of(int age)
{
    return age / 10 < DECADES ? age / 10 : DECADES - 1;
}

/* A decade with nobody in it has the risks of the last one before it. */
static double healthy_years(const LifeRules *rules, const Pool *pools, Sex sex)
{
    double alive = 1, years = 0;
    Pool pool = {1, 1, 0};
    for (int age = 0; age < OLDEST_YEARS; age++) {
        pool = pools[decade_of(age)].people > 0 ? pools[decade_of(age)] : pool;
        years += alive * (1 - least(pool.ailments / pool.people, 1));
        alive *= 1 - least(life_death_chance_per_year(rules, sex, age) * pool.death_factors /
                               pool.people,
                           1);
    }
    return years;
}

void healthy_years_count(const World *world, double years[DISTRICTS_MAX])
{
    Pool pools[DISTRICTS_MAX][DECADES] = {0};
    FOR_ROWS (row, &world->person) {
        Pool *pool = &pools[building_district(world, person_home(world, row))]
                           [decade_of(world->person.age[row])];
        /* Founders are given their first medicine at midnight. */
        bool medicated =
            world_day(world) ? world->person.medicated[row] : needs_medicine(world, row);
        pool->people++;
        pool->death_factors += life_risk_left(world, row, medicated) * health_frailty(world, row);
        pool->ailments += health_ailment_chance(world, row);
    }
    FOR_ROWS (row, &world->district) {
        years[row] = 0;
        for (Sex sex = 0; sex < SEXES && world->district.population[row]; sex++)
            years[row] += healthy_years(&world->rules->life, pools[row], sex) / SEXES;
    }
}
