#include "world/society.h"
#include "common/line.h"
#include "common/text.h"
#include "world/budgets.h"
#include <string.h>

void society_index_stocks(World *world)
{
    FOR_ROWS (row, &world->stock)
        map_set(&world->stock_ids, map_key(world->stock.company[row], world->stock.good[row]),
                world->stock.rows.id[row]);
}

void society_open(World *world)
{
    society_index_stocks(world);
    FOR_ROWS (row, &world->company)
        world->building.company[company_building(world, row)] = world->company.rows.id[row];
    FOR_ROWS (row, &world->household)
        world->building.residents[household_home(world, row)] += world->household.members[row];
    FOR_ROWS (row, &world->school)
        world->company.school[row_of(world, company, world->school.company[row])] =
            world->school.rows.id[row];
    FOR_ROWS (row, &world->vehicle) {
        if (world->vehicle.person[row])
            world->person.vehicle[row_of(world, person, world->vehicle.person[row])] =
                world->vehicle.rows.id[row];
    }
    FOR_ROWS (row, &world->plot)
        map_set(&world->plot_ids, plot_key(world->plot.x[row], world->plot.y[row]),
                world->plot.rows.id[row]);
    FOR_ROWS (row, &world->shipment) {
        if (world->shipment.depart_tick[row] > world_tick(world))
            heap_push(&world->dispatches, (uint64_t)world->shipment.depart_tick[row],
                      world->shipment.rows.id[row]);
    }
}

void company_open_stocks(World *world, Row company)
{
    const ProcessRules *process = company_process(world, company);
    const GoodList *equipment = process_equipment(world->rules, process);
    const GoodList *all[] = {&process->inputs, &process->aids, &process->outputs, equipment};
    Id id = world->company.rows.id[company];
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        FOR_EACH (item, all[i]) {
            if (map_get(&world->stock_ids, map_key(id, item->good + 1)))
                continue;
            Row row = table_add(&world->stock.rows);
            world->stock.company[row] = id;
            world->stock.good[row] = item->good + 1;
            world->stock.price_cents[row] = world->good.price_cents[item->good];
            map_set(&world->stock_ids, map_key(id, item->good + 1), world->stock.rows.id[row]);
        }
    }
}

static void add_flows(World *world, Id district)
{
    for (Category category = 0; category < CATEGORIES; category++) {
        Row row = table_add(&world->flow.rows);
        world->flow.district[row] = district;
        world->flow.category[row] = (uint8_t)category;
    }
}

void society_lay_out(World *world)
{
    for (BuildingKind kind = 0; kind < BUILDING_KINDS; kind++) {
        Row row = table_add(&world->demand.rows);
        world->demand.kind[row] = (uint8_t)kind;
    }
    add_flows(world, 0);
    FOR_ROWS (row, &world->district)
        add_flows(world, world->district.rows.id[row]);
}

void society_list_kinds(World *world)
{
    for (Row kind = world->great_work.rows.count; kind < GREAT_WORKS; kind++) {
        Row row = table_add(&world->great_work.rows);
        world->great_work.kind[row] = (uint8_t)kind;
    }
    for (Row kind = world->law.rows.count; kind < LAWS; kind++) {
        Row row = table_add(&world->law.rows);
        world->law.kind[row] = (uint8_t)kind;
    }
}

void society_begin(World *world)
{
    society_list_kinds(world);
    society_lay_out(world);
    district_add(world, "Old Town", (Point){0, 0});
}

Row district_add(World *world, const char *name, Point centre)
{
    DistrictTable *district = &world->district;
    Row row = table_add(&district->rows);
    district->name[row] = table_store_text(&district->rows, name);
    district->x_m[row] = round_cm(centre.x);
    district->y_m[row] = round_cm(centre.y);
    district->tax_percent[row] = (uint8_t)world->rules->district.tax_percent;
    district->schools_percent[row] = district->support_percent[row] =
        district->upkeep_percent[row] = 100;
    district->care_percent[row] = USUAL_CARE_PERCENT;
    add_flows(world, district->rows.id[row]);
    return row;
}

Row district_at(const World *world, Point point)
{
    Row nearest = 0;
    double least_m2 = INFINITY;
    FOR_ROWS (row, &world->district) {
        Point apart = point_sub(point, district_point(world, row));
        if (point_dot(apart, apart) < least_m2) {
            least_m2 = point_dot(apart, apart);
            nearest = row;
        }
    }
    return nearest;
}

void district_outline(const World *world, Row district, Box box, PointList *outline)
{
    vec_resize(outline, 4);
    rectangle(box_centre(box), (Point){1, 0}, box.max.x - box.min.x, box.max.y - box.min.y,
              outline->items);
    FOR_ROWS (other, &world->district) {
        Segment centres = {district_point(world, district), district_point(world, other)};
        if (other != district)
            ring_clip(outline, segment_at(centres, 0.5), point_sub(centres.b, centres.a));
    }
}

Row steward_named(const World *world, const char *player)
{
    FOR_ROWS (row, &world->steward) {
        if (strcmp(text_of(world, steward, player, row), player) == 0)
            return row;
    }
    return NO_ROW;
}

Row entrepreneur_named(const World *world, const char *player)
{
    FOR_ROWS (row, &world->entrepreneur) {
        if (strcmp(text_of(world, entrepreneur, player, row), player) == 0)
            return row;
    }
    return NO_ROW;
}

bool district_has_steward(const World *world, Row district)
{
    FOR_ROWS (row, &world->steward) {
        if (world->steward.district[row] == district_id(district))
            return true;
    }
    return false;
}

void news_tell(World *world, Row district, Point at, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    CleanLine line = line_format(format, args);
    va_end(args);

    NewsTable *news = &world->news;
    Row row = table_add(&news->rows);
    news->tick[row] = world_tick(world);
    news->day[row] = world_day(world);
    news->district[row] = district_id(district);
    news->text[row] = table_store_text(&news->rows, line.text);
    news->x_m[row] = round_cm(at.x);
    news->y_m[row] = round_cm(at.y);
}
