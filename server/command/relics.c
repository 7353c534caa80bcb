#include "command/relics.h"
#include "world/row_image.h"
#include <string.h>

static const TableId road_tables[] = {TABLE_track_node, TABLE_track,  TABLE_station,
                                      TABLE_node,       TABLE_link,   TABLE_turn_ban,
                                      LINE_TABLES,      TABLE_closure};
static const TableId town_tables[] = {TABLE_building, TABLE_plot, TABLE_area, TABLE_car_park,
                                      TABLE_shutdown};

/* A single row of a table that is too large or too busy to be compared whole. */
typedef struct {
    TableId table;
    Id id;
    const char *const *columns; /* NULL for all. */
    char *image;
} WatchedRow;

struct Before {
    World *tables;
    const TableId *items;
    size_t count;
    VEC(WatchedRow) rows;
    Map watched; /* Those, by table and id. */
    Id vacant;   /* A building that had no company. */
};

static void watch_row(Before *before, const World *world, TableId id, Row row,
                      const char *const *columns)
{
    const Table *table = world_table(world, id);
    if (map_add(&before->watched, map_key(id, table->id[row])))
        vec_push(&before->rows,
                 (WatchedRow){id, table->id[row], columns, row_image_of(table, row, columns)});
}

Before *relics_begin(const World *world, Watch watch)
{
    static const char *const budget[] = {"treasury_cents",
                                         "debt_cents",
                                         "materials",
                                         "labour_days",
                                         "tax_percent",
                                         "schools_percent",
                                         "care_percent",
                                         "support_percent",
                                         "upkeep_percent",
                                         "parking_fee_cents",
                                         NULL};
    Before *before = memory_new(1, sizeof *before);
    *before = (Before){world_new(), road_tables, .count = COUNT_OF(road_tables)};
    if (watch != WATCH_ROADS) {
        before->items = town_tables;
        before->count = watch == WATCH_TOWN ? COUNT_OF(town_tables) : 0;
        FOR_ROWS (row, &world->district)
            watch_row(before, world, TABLE_district, row, budget);
    }
    FOR_EACH (id, before)
        table_copy(world_table(before->tables, *id), world_table(world, *id));
    return before;
}

/* What depends on it. */
static void watch_company(Before *before, const World *world, Row company)
{
    static const char *const posts[] = {"company", "school", "savings_cents", NULL},
                             *const firm[] = {"parent", "cash_cents", "debt_cents", NULL};
    Id id = world->company.rows.id[company], school = world->company.school[company];
    FOR_ROWS (row, &world->company) {
        if (row != company && company_head(world, row) == company_head(world, company))
            watch_row(before, world, TABLE_company, row, firm);
    }
    if (school)
        watch_row(before, world, TABLE_school, row_of(world, school, school), NULL);
    FOR_ROWS (row, &world->stock) {
        if (world->stock.company[row] == id)
            watch_row(before, world, TABLE_stock, row, NULL);
    }
    FOR_ROWS (row, &world->person) {
        if (world->person.company[row] == id || (school && world->person.school[row] == school))
            watch_row(before, world, TABLE_person, row, posts);
    }
    Row owner = find_of(world, person, world->company.owner[company]);
    if (owner != NO_ROW && world->person.company[owner] != id)
        watch_row(before, world, TABLE_person, owner, posts);
}

void relics_watch_occupiers(Before *before, const World *world, Row building)
{
    static const char *const home[] = {"home", NULL};
    Id id = world->building.rows.id[building];
    IdList ids = {0};
    VEC(Row) companies = {0};
    building_with_parts(world, building, &ids);
    FOR_EACH (each, &ids) {
        Id company = world->building.company[row_of(world, building, *each)];
        if (company)
            vec_push(&companies, row_of(world, company, company));
    }
    FOR_EACH (company, &companies)
        watch_row(before, world, TABLE_company, *company, NULL);
    FOR_EACH (company, &companies)
        watch_company(before, world, *company);
    vec_free(&companies);
    vec_free(&ids);
    if (!world->building.company[building])
        before->vacant = id;
    FOR_ROWS (row, &world->household) {
        if (world->household.home[row] == id)
            watch_row(before, world, TABLE_household, row, home);
    }
}

/* Takes the images, either of which may be NULL. */
static void keep(World *world, Id deed, const Table *table, Id id, char *was, char *became)
{
    RelicTable *relic = &world->relic;
    Row row = table_add(&relic->rows);
    relic->deed[row] = deed;
    relic->table_name[row] = table_store_text(&relic->rows, table->info->name);
    relic->row_id[row] = id;
    relic->change[row] = !was ? CHANGE_ADDED : (became ? CHANGE_ALTERED : CHANGE_REMOVED);
    relic->was[row] = table_store_text(&relic->rows, was);
    relic->became[row] = table_store_text(&relic->rows, became);
    free(was);
    free(became);
}

/* An edit may touch thousands of these rows, so their images are short: `was` has no zeros, and
 * `became` only what changed. */
static void compare_roads(World *world, const Before *before, TableId id, Id deed)
{
    const Table *old = world_table(before->tables, id), *table = world_table(world, id);
    World *blank = world_new();
    Table *zeros = world_table(blank, id);
    Row zero = table_add(zeros);
    bool *changed = table_find_changes(old, table);
    for (Row was = 0; was < old->end; was++) {
        if (!changed[was])
            continue;
        Row now = table_find(table, old->id[was]);
        keep(world, deed, table, old->id[was], row_image_beside(old, was, zeros, zero),
             now == NO_ROW ? NULL : row_image_beside(table, now, old, was));
    }
    free(changed);
    world_free(blank);
}

static bool settings_differ(TableId id, const Table *old, Row was, const Table *table, Row now)
{
    FOR_EACH (column, table->info) {
        if (column_is_setting(id, column) && table_cells_differ(column, old, was, table, now))
            return true;
    }
    return false;
}

/* Most such rows change of their own accord, and only come or go by a deed. */
static void compare_others(World *world, const Before *before, TableId id, Id deed)
{
    const Table *old = world_table(before->tables, id), *table = world_table(world, id);
    bool steady = id == TABLE_car_park || id == TABLE_track || id == TABLE_shutdown ||
                  (table_is_of_lines(id) && id != TABLE_course_stop);
    for (Row was = table_next(old, 0); was < old->end; was = table_next(old, was + 1)) {
        Row now = table_find(table, old->id[was]);
        if (now == NO_ROW || (steady && settings_differ(id, old, was, table, now)))
            keep(world, deed, table, old->id[was], row_image(old, was),
                 now == NO_ROW ? NULL : row_image(table, now));
    }
}

static void compare_table(World *world, const Before *before, TableId id, Id deed)
{
    const Table *old = world_table(before->tables, id), *table = world_table(world, id);
    if (table_is_of_roads(id))
        compare_roads(world, before, id, deed);
    else
        compare_others(world, before, id, deed);
    for (Row now = table_next(table, 0); now < table->end; now = table_next(table, now + 1)) {
        if (table->id[now] >= old->next_id)
            keep(world, deed, table, table->id[now], NULL, row_image(table, now));
    }
}

static void compare_row(World *world, const WatchedRow *watched, Id deed)
{
    const Table *table = world_table(world, watched->table);
    Row row = table_find(table, watched->id);
    if (row != NO_ROW && row_matches_image(table, row, watched->image))
        free(watched->image);
    else
        keep(world, deed, table, watched->id, watched->image,
             row == NO_ROW ? NULL : row_image_of(table, row, watched->columns));
}

void relics_end(World *world, Before *before, Id deed)
{
    FOR_EACH (id, before)
        compare_table(world, before, *id, deed);
    FOR_EACH (watched, &before->rows)
        compare_row(world, watched, deed);
    Row building = find_of(world, building, before->vacant);
    Id opened = building == NO_ROW ? 0 : world->building.company[building];
    if (opened)
        keep(world, deed, &world->company.rows, opened, NULL,
             row_image(&world->company.rows, row_of(world, company, opened)));
    vec_free(&before->rows);
    map_free(&before->watched);
    world_free(before->tables);
    free(before);
}

Map relics_by_deed(const World *world)
{
    Map firsts = {0};
    Id last = 0;
    FOR_ROWS (row, &world->relic) {
        if (world->relic.deed[row] != last)
            map_set(&firsts, last = world->relic.deed[row], world->relic.rows.id[row]);
    }
    return firsts;
}
