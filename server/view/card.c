#include "view/card.h"
#include "sim/travel/passengers.h"
#include "sim/travel/walking.h"
#include "view/hub.h"
#include "world/course.h"
#include "world/land.h"
#include "world/roads.h"
#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

static const struct {
    const char *title;
    TableId table;
    void (*describe)(Card, Row);
} subjects[SUBJECTS] = {
    [SUBJECT_PERSON] = {"Person", TABLE_person, describe_person},
    [SUBJECT_BUILDING] = {"Building", TABLE_building, describe_building},
    [SUBJECT_LINK] = {"Road", TABLE_link, describe_link},
    [SUBJECT_COMPANY] = {"Company", TABLE_company, describe_company},
    [SUBJECT_SCHOOL] = {"School", TABLE_school, describe_school},
    [SUBJECT_NODE] = {"Node", TABLE_node, describe_node},
    [SUBJECT_VEHICLE] = {"Vehicle", TABLE_vehicle, describe_vehicle},
    [SUBJECT_BUS_LINE] = {"Bus line", TABLE_bus_line, describe_bus_line},
};

void card_write(Card card, CardRow line, const char *format, ...)
{
    char raw[400], value[sizeof raw];
    va_list args;
    va_start(args, format);
    vsnprintf(raw, sizeof raw, format, args);
    va_end(args);
    text_clean(value, sizeof value, raw); /* Cutting may have split a character. */
    line.id = (int64_t)card.rows->marks.count + 1;
    line.value = value;
    rows_add(card.rows, &line);
}

void card_heading(Card card, const char *label)
{
    card_line(card, label, "%s", "");
}

static char *building_name(const World *world, Row row)
{
    const BuildingTable *building = &world->building;
    if (building->name[row].size)
        return text_format("%s", table_text(&building->rows, building->name[row]));
    Row link = table_find(&world->link.rows, building->link[row]);
    const char *street =
        link == NO_ROW ? "" : table_text(&world->link.rows, world->link.name[link]);
    char *name = text_format("%s%s%s", enum_building_kind.values[building->kind[row]],
                             *street ? " on " : "", street);
    name[0] = (char)toupper((unsigned char)name[0]);
    return name;
}

char *subject_name(const World *world, Subject subject, Row row)
{
    if (subject == SUBJECT_BUILDING)
        return building_name(world, row);
    if (subject == SUBJECT_NODE)
        return node_name(world, row);
    if (subject == SUBJECT_VEHICLE)
        return vehicle_name(world, row);
    const Span *names = subject == SUBJECT_PERSON     ? world->person.name
                        : subject == SUBJECT_COMPANY  ? world->company.name
                        : subject == SUBJECT_SCHOOL   ? world->school.name
                        : subject == SUBJECT_BUS_LINE ? world->bus_line.name
                                                      : world->link.name;
    const char *name = table_text(world_table(world, subjects[subject].table), names[row]);
    return text_format("%s", *name ? name : "Unnamed road");
}

void card_link(Card card, const char *label, Subject subject, Id id)
{
    Row row = table_find(world_table(card.world, subjects[subject].table), id);
    if (row == NO_ROW)
        return;
    char *name = subject_name(card.world, subject, row);
    card_write(card, (CardRow){.label = label, .subject = (int)subject, .subject_id = id}, "%s",
               name);
    free(name);
}

static Point first_stop_point(const World *world, Id line)
{
    FOR_ROWS (stop, &world->bus_stop) {
        if (world->bus_stop.line[stop] == line)
            return stop_point(world, world->bus_stop.rows.id[stop]);
    }
    return (Point){0, 0};
}

static Point subject_point(const World *world, Subject subject, Row row)
{
    switch (subject) {
    case SUBJECT_PERSON:
        return person_point(world, row);
    case SUBJECT_LINK:
        return link_pose(world, row, world->link.length_m[row] / 2).at;
    case SUBJECT_NODE:
        return node_point(world, row);
    case SUBJECT_VEHICLE:
        return vehicle_point(world, row);
    case SUBJECT_BUS_LINE:
        return first_stop_point(world, world->bus_line.rows.id[row]);
    case SUBJECT_COMPANY:
        return building_point(world,
                              table_row(&world->building.rows, world->company.building[row]));
    case SUBJECT_SCHOOL:
        return building_point(world, table_row(&world->building.rows, world->school.building[row]));
    default:
        return building_point(world, row);
    }
}

void list_card(const Views *views, const Channel *channel, RowSet *rows)
{
    Card card = {views->world, rows};
    Subject subject = (Subject)channel->key.level;
    Id id = (Id)channel->key.x;
    Row row = table_find(world_table(card.world, subjects[subject].table), id);
    if (row == NO_ROW) {
        card_line(card, subjects[subject].title, "Not in the town");
        return;
    }
    char *name = subject_name(card.world, subject, row);
    Point at = subject_point(card.world, subject, row);
    card_write(card, (CardRow){.label = subjects[subject].title, .at = {&at, 1}}, "%s", name);
    free(name);
    subjects[subject].describe(card, row);
    card_line(card, "Id", "%s %u", enum_subject.values[subject], id);
}
