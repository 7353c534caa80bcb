#include "lab/time/comparison.h"
#include "world/society.h"
#include <string.h>

const char *const facet_names[FACETS] = {"presence", "partner", "children", "work",     "school",
                                         "home",     "health",  "skills",   "happiness"};

static bool cells_differ(const Table *a, Row row_a, const Table *b, Row row_b, const Column *column)
{
    const void *first = table_cell(a, column, row_a), *second = table_cell(b, column, row_b);
    if (column->type == COLUMN_REAL)
        return table_get_real(a, column, row_a) != table_get_real(b, column, row_b);
    if (!column_has_spans(column))
        return memcmp(first, second, column->size) != 0;
    Span one = *(const Span *)first, other = *(const Span *)second;
    return one.size != other.size ||
           memcmp(table_span(a, one), table_span(b, other), one.size) != 0;
}

/* Changing one rule renumbers them all, so they are paired by name. */
static Row twin_of(const Table *a, Row row, const Table *b)
{
    if (a->info != table_info(TABLE_rule))
        return table_find(b, a->id[row]);
    const Column *section = &a->info->items[0], *key = &a->info->items[1];
    for (Row twin = table_next(b, 0); twin < b->end; twin = table_next(b, twin + 1)) {
        if (!cells_differ(a, row, b, twin, key) && !cells_differ(a, row, b, twin, section))
            return twin;
    }
    return NO_ROW;
}

static void compare_tables(Comparison *comparison, TableId id)
{
    const Table *a = world_table(comparison->towns[0], id);
    const Table *b = world_table(comparison->towns[1], id);
    TableDifference difference = {.table = a->info};
    bool *columns = memory_new(a->info->count, sizeof *columns);
    for (Row row = table_next(a, 0); row < a->end; row = table_next(a, row + 1)) {
        Row twin = twin_of(a, row, b);
        bool changed = false;
        for (size_t i = 0; twin != NO_ROW && i < a->info->count; i++) {
            if (cells_differ(a, row, b, twin, &a->info->items[i]))
                changed = columns[i] = true;
        }
        difference.only[0] += twin == NO_ROW;
        difference.changed += changed;
    }
    difference.only[1] = b->count - (a->count - difference.only[0]);
    if (difference.only[0] || difference.only[1] || difference.changed) {
        text_append(&difference.columns, "%s", "");
        for (size_t i = 0; i < a->info->count; i++) {
            if (columns[i])
                text_append(&difference.columns, "%s%s", difference.columns.count ? ", " : "",
                            a->info->items[i].name);
        }
        vec_push(&comparison->tables, difference);
    }
    free(columns);
}

static void describe_skills(Text *text, const World *town, Row row)
{
    const uint8_t *levels = town->person.skill[row];
    int sum = 0;
    for (int skill = 0; skill < SKILLS; skill++)
        sum += levels[skill];
    text_append(text, "mean skill %.1f", (double)sum / SKILLS);
}

void life_describe(Text *text, const World *town, Row row, Facet facet)
{
    const PersonTable *person = &town->person;
    if (row == NO_ROW) {
        text_append(text, "not in town");
        return;
    }
    Row partner = find_of(town, person, person->partner[row]);
    Row company = find_of(town, company, person->company[row]);
    Row school = find_of(town, school, person->school[row]);
    switch (facet) {
    case FACET_PARTNER:
        text_append(text, "with %s",
                    partner == NO_ROW ? "nobody" : text_of(town, person, name, partner));
        break;
    case FACET_CHILDREN:
        text_append(text, "mother of %u", person->children[row]);
        break;
    case FACET_WORK:
        text_append(text, "%s%s", company == NO_ROW ? "no job" : "works at ",
                    company == NO_ROW ? "" : text_of(town, company, name, company));
        break;
    case FACET_SCHOOL:
        text_append(text, "%s%s", school == NO_ROW ? "at no school" : "learns at ",
                    school == NO_ROW ? "" : text_of(town, school, name, school));
        break;
    case FACET_HOME:
        text_append(text, "lives in building %u", person->home[row]);
        break;
    case FACET_HEALTH:
        text_append(text, "health %u", person->health[row]);
        break;
    case FACET_SKILLS:
        describe_skills(text, town, row);
        break;
    case FACET_HAPPINESS:
        text_append(text, "happiness %u", person->happiness[row]);
        break;
    default:
        text_append(text, "lives in town");
    }
}

/* In words, since the same company may have another id in each town. */
static unsigned facets_that_differ(const Comparison *comparison, const Row rows[2], Text words[2])
{
    unsigned facets = 0;
    for (Facet facet = 0; facet < FACETS; facet++) {
        for (int side = 0; side < 2; side++) {
            words[side].count = 0;
            life_describe(&words[side], comparison->towns[side], rows[side], facet);
        }
        bool told = facet == FACET_PRESENCE || (rows[0] != NO_ROW && rows[1] != NO_ROW);
        facets = facets << 1 | (told && strcmp(words[0].items, words[1].items) != 0);
    }
    return facets;
}

static int most_changed_first(const void *a, const void *b)
{
    const Life *first = a, *second = b;
    if (first->facets != second->facets)
        return COMPARE(second->facets, first->facets);
    int side = first->rows[0] == second->rows[0];
    return COMPARE(first->rows[side], second->rows[side]);
}

static void compare_lives(Comparison *comparison)
{
    const PersonTable *a = &comparison->towns[0]->person, *b = &comparison->towns[1]->person;
    Map rows_by_luck = {0};
    bool *paired = memory_new(b->rows.end, sizeof *paired);
    Text words[2] = {0};
    FOR_ROWS (row, b)
        map_set(&rows_by_luck, (uint64_t)b->luck[row] + 1, row + 1);
    FOR_ROWS (row, a) {
        Life life = {.rows = {row, map_get(&rows_by_luck, (uint64_t)a->luck[row] + 1) - 1}};
        if (life.rows[1] != NO_ROW)
            paired[life.rows[1]] = true;
        life.facets = facets_that_differ(comparison, life.rows, words);
        if (life.facets)
            vec_push(&comparison->lives, life);
    }
    FOR_ROWS (row, b) {
        if (!paired[row])
            vec_push(&comparison->lives, (Life){{NO_ROW, row}, 1u << (FACETS - 1)});
    }
    vec_sort(&comparison->lives, most_changed_first);
    vec_free(&words[0]);
    vec_free(&words[1]);
    free(paired);
    map_free(&rows_by_luck);
}

static int64_t parting_day(const DailyTable *a, const DailyTable *b)
{
    FOR_ROWS (row, a) {
        Row twin = table_find(&b->rows, a->rows.id[row]);
        if (twin != NO_ROW &&
            strcmp(table_text(&a->rows, a->hash[row]), table_text(&b->rows, b->hash[twin])) != 0)
            return a->day[row];
    }
    return -1;
}

void comparison_make(Comparison *comparison)
{
    comparison->parting_day =
        parting_day(&comparison->towns[0]->daily, &comparison->towns[1]->daily);
    for (TableId id = 0; id < TABLES; id++) {
        if (table_info(id)->kind == TABLE_STATE)
            compare_tables(comparison, id);
    }
    compare_lives(comparison);
}

void comparison_free(Comparison *comparison)
{
    FOR_EACH (difference, &comparison->tables)
        vec_free(&difference->columns);
    vec_free(&comparison->tables);
    vec_free(&comparison->lives);
}
