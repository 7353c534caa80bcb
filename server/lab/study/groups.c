#include "lab/study/groups.h"
#include "sim/people/person.h"
#include "world/society.h"

enum {
    FIRST_AGE_GROUP = DISTRICTS_MAX,
    FIRST_INCOME_GROUP = FIRST_AGE_GROUP + AGE_GROUPS,
};

static const int ages_from[AGE_GROUPS] = {0, 18, 30, 65};

/* The household's, for its size. */
static double income_of(const World *town, Row person)
{
    Row household = person_household(town, person);
    return (double)town->household.income_cents[household] /
           sqrt(town->household.members[household]);
}

static int compare_reals(const void *a, const void *b)
{
    return COMPARE(*(const double *)a, *(const double *)b);
}

/* The highest income in each fifth. */
static void find_income_limits(const World *town, double limits[INCOME_GROUPS])
{
    VEC(double) incomes = {0};
    FOR_ROWS (row, &town->person)
        vec_push(&incomes, income_of(town, row));
    vec_sort(&incomes, compare_reals);
    for (size_t i = 0; i < INCOME_GROUPS && incomes.count; i++)
        limits[i] = incomes.items[(incomes.count - 1) * (i + 1) / INCOME_GROUPS];
    vec_free(&incomes);
}

Groups groups_of(const World *town)
{
    Groups groups = {town, .members = memory_new(town->person.rows.end, sizeof *groups.members)};
    double limits[INCOME_GROUPS] = {0};
    find_income_limits(town, limits);
    FOR_ROWS (row, &town->person) {
        uint16_t age = AGE_GROUPS - 1, income = 0;
        while (town->person.age[row] < ages_from[age])
            age--;
        while (income + 1 < INCOME_GROUPS && income_of(town, row) > limits[income])
            income++;
        groups.members[row] = (Membership){{
            [BY_DISTRICT] = (uint16_t)building_district(town, person_home(town, row)),
            [BY_AGE] = FIRST_AGE_GROUP + age,
            [BY_INCOME] = FIRST_INCOME_GROUP + income,
        }};
        for (Grouping by = 0; by < GROUPINGS; by++)
            groups.sizes[groups.members[row].of[by]]++;
    }
    return groups;
}

void groups_free(Groups *groups)
{
    free(groups->members);
}

const Membership *groups_find(const Groups *groups, Id person)
{
    Row row = find_of(groups->town, person, person);
    return row == NO_ROW ? NULL : &groups->members[row];
}

Grouping grouping_of(size_t group)
{
    return group < FIRST_AGE_GROUP ? BY_DISTRICT : group < FIRST_INCOME_GROUP ? BY_AGE : BY_INCOME;
}

char *group_name(const Groups *groups, size_t group)
{
    static const char *const fifths[INCOME_GROUPS] = {"poorest", "second", "middle", "fourth",
                                                      "richest"};
    if (grouping_of(group) == BY_DISTRICT)
        return text_cleaned(text_of(groups->town, district, name, (Row)group));
    if (grouping_of(group) == BY_INCOME)
        return text_format("%s fifth", fifths[group - FIRST_INCOME_GROUP]);
    size_t age = group - FIRST_AGE_GROUP;
    return age + 1 == AGE_GROUPS
               ? text_format("ages %d and over", ages_from[age])
               : text_format("ages %d to %d", ages_from[age], ages_from[age + 1] - 1);
}
