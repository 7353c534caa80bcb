#include "view/cards/card.h"
#include "command/authority.h"
#include "common/line.h"
#include "game/petitions.h"
#include "sim/transit/stop_sites.h"
#include "sim/travel/walking.h"
#include "view/cards/deals.h"
#include "view/cards/rail.h"
#include "view/cards/records.h"
#include "view/cards/transit.h"
#include "world/course.h"
#include "world/land.h"
#include <string.h>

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
    [SUBJECT_BUS_LINE] = {"Line", TABLE_line, describe_line},
    [SUBJECT_DISTRICT] = {"District", TABLE_district, describe_district},
    [SUBJECT_PETITION] = {"Petition", TABLE_petition, describe_petition},
    [SUBJECT_GOOD] = {"Good", TABLE_good, describe_good},
    [SUBJECT_TOWN] = {"Town", TABLE_world, describe_town},
    [SUBJECT_OFFER] = {"Offer", TABLE_offer, describe_offer},
    [SUBJECT_GREAT_WORK] = {"Great work", TABLE_great_work, describe_great_work},
    [SUBJECT_CAR_PARK] = {"Car park", TABLE_car_park, describe_car_park},
    [SUBJECT_MOTION] = {"Motion", TABLE_motion, describe_motion},
    [SUBJECT_TRACK] = {"Track", TABLE_track, describe_track},
    [SUBJECT_STATION] = {"Station", TABLE_station, describe_station},
    [SUBJECT_LEVEL_CROSSING] = {"Level crossing", TABLE_level_crossing, describe_level_crossing},
    [SUBJECT_TRAIN] = {"Train", TABLE_train, describe_train},
    [SUBJECT_STOP] = {"Stop", TABLE_stop, describe_stop},
};

static void write_text(Text *text, const CardRow *line)
{
    if (line->part == PART_WAY)
        return;
    if (line->part == PART_CAUSE)
        text_append(text, "  ← %s", line->value);
    else
        text_append(text, "%s%s%s", *line->label ? line->label : " ",
                    !*line->label  ? " "
                    : *line->value ? ": "
                                   : "",
                    line->value);
    if (line->part == PART_HOURS)
        text_append(text, "; by the hour: %s", line->course);
    if (line->subject)
        text_append(text, " (%s %lld)", enum_subject.values[line->subject],
                    (long long)line->subject_id);
    if (line->command)
        text_append(text, " [%s]", line->command);
    text_append(text, "\n");
}

void card_write(Card card, CardRow line, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    CleanLine value = line_format(format, args);
    va_end(args);
    line.value = value.text;
    if (card.text) {
        write_text(card.text, &line);
        return;
    }
    line.id = (int64_t)card.rows->marks.count + 1;
    rows_add(card.rows, &line);
}

void card_heading(Card card, const char *label)
{
    card_line(card, label, "%s", "");
}

char *process_skills_text(const World *world, const ProcessRules *process)
{
    Text text = {0};
    text_append(&text, "%s", "");
    for (size_t i = 0; i < process->skills.count; i++)
        text_append(&text, "%s%s",
                    i == 0                          ? ""
                    : i + 1 < process->skills.count ? ", "
                                                    : " and ",
                    world->rules->skills.names.items[process->skills.items[i]]);
    return text.items;
}

static bool is_a_dealing(Subject subject)
{
    return subject == SUBJECT_OFFER || subject == SUBJECT_GREAT_WORK || subject == SUBJECT_MOTION;
}

char *subject_name(const World *world, Subject subject, Row row)
{
    if (subject == SUBJECT_BUILDING)
        return building_title(world, row);
    if (subject == SUBJECT_CAR_PARK)
        return car_park_title(world, row);
    if (subject == SUBJECT_NODE)
        return node_name(world, row);
    if (subject == SUBJECT_VEHICLE)
        return vehicle_name(world, row);
    if (subject == SUBJECT_STOP)
        return text_format("%s", stop_name(world, row));
    if (subject_is_of_rail(subject))
        return rail_subject_name(world, subject, row);
    if (is_a_dealing(subject))
        return told(subject == SUBJECT_OFFER    ? tell_offer_title
                    : subject == SUBJECT_MOTION ? tell_motion_title
                                                : tell_work_title,
                    world, row);
    if (subject == SUBJECT_PETITION || subject == SUBJECT_TOWN)
        return text_format("%s", subject == SUBJECT_TOWN
                                     ? "The whole town"
                                     : concern_title(world->petition.kind[row]));
    const Span *names = subject == SUBJECT_DISTRICT   ? world->district.name
                        : subject == SUBJECT_GOOD     ? world->good.name
                        : subject == SUBJECT_PERSON   ? world->person.name
                        : subject == SUBJECT_COMPANY  ? world->company.name
                        : subject == SUBJECT_SCHOOL   ? world->school.name
                        : subject == SUBJECT_BUS_LINE ? world->line.name
                                                      : world->link.name;
    const char *name = table_text(world_table(world, subjects[subject].table), names[row]);
    return text_format("%s", *name ? name : "Unnamed road");
}

/* NO_ROW if there is no such subject now. */
static Row subject_row(const World *world, Subject subject, Id id)
{
    return subject == SUBJECT_NONE ? NO_ROW
                                   : table_find(world_table(world, subjects[subject].table), id);
}

void card_link(Card card, const char *label, Subject subject, Id id)
{
    Row row = subject_row(card.world, subject, id);
    if (row == NO_ROW)
        return;
    char *name = subject_name(card.world, subject, row);
    card_write(card, (CardRow){.label = label, .subject = (int)subject, .subject_id = id}, "%s",
               name);
    free(name);
}

void card_past_link(Card card, const char *label, Subject subject, Id id)
{
    const char *name =
        subject_row(card.world, subject, id) != NO_ROW ? NULL : past_name(card.world, subject, id);
    if (name)
        card_write(card, (CardRow){.label = label, .subject = (int)subject, .subject_id = id}, "%s",
                   name);
    else
        card_link(card, label, subject, id);
}

void card_lead_to(Card card, CardRow *line, Subject subject, Id id)
{
    if (subject_row(card.world, subject, id) == NO_ROW && !past_name(card.world, subject, id))
        return;
    line->subject = (int)subject;
    line->subject_id = id;
}

static Point subject_point(const World *world, Subject subject, Row row)
{
    if (subject_is_of_rail(subject))
        return rail_subject_point(world, subject, row);
    switch (subject) {
    case SUBJECT_PERSON:
        return person_point(world, row);
    case SUBJECT_LINK:
        return link_pose(world, row, world->link.length_m[row] / 2).at;
    case SUBJECT_VEHICLE:
        return vehicle_point(world, row);
    case SUBJECT_COMPANY:
        return building_point(world, company_building(world, row));
    case SUBJECT_SCHOOL:
        return building_point(world, row_of(world, building, world->school.building[row]));
    case SUBJECT_DISTRICT:
        return district_point(world, row);
    case SUBJECT_PETITION:
        return (Point){world->petition.x_m[row], world->petition.y_m[row]};
    default: {
        Point at = {0, 0};
        TableId table = subjects[subject].table;
        place_point(world, table, world_table(world, table)->id[row], &at);
        return at;
    }
    }
}

bool subject_has_place(Subject subject)
{
    return subject != SUBJECT_NONE && subject != SUBJECT_GOOD && subject != SUBJECT_TOWN &&
           !is_a_dealing(subject);
}

bool subject_is_at(const World *world, Subject subject, Id id, Point *at)
{
    Row row = subject_has_place(subject) ? subject_row(world, subject, id) : NO_ROW;
    if (row != NO_ROW)
        *at = subject_point(world, subject, row);
    return row != NO_ROW;
}

bool card_describe(Card card, Subject subject, Id id)
{
    Row row = subject_row(card.world, subject, id);
    if (row == NO_ROW)
        return false;
    char *name = subject_name(card.world, subject, row),
         *face = subject == SUBJECT_PERSON ? person_face(card.world, row) : NULL;
    Point at = {0, 0};
    bool placed = subject_is_at(card.world, subject, id, &at);
    card_write(card, (CardRow){.label = subjects[subject].title, .at = {&at, placed}, .face = face},
               "%s", name);
    free(name);
    free(face);
    explain(card, subject, row);
    if (card.only_troubles)
        return true;
    subjects[subject].describe(card, row);
    if (subject == SUBJECT_BUILDING || subject == SUBJECT_LINK)
        describe_reach(card, at);
    card_line(card, "Id", "%s %u", enum_subject.values[subject], id);
    return true;
}

/* The last deed to have removed a row, or NO_ROW if none is remembered. */
static Row remover_of(const World *world, TableId table, Id id)
{
    const RelicTable *relic = &world->relic;
    Row deed = NO_ROW;
    FOR_ROWS (row, relic) {
        if (relic->row_id[row] == id && relic->change[row] == CHANGE_REMOVED &&
            strcmp(text_of(world, relic, table_name, row), table_info(table)->name) == 0)
            deed = row_of(world, deed, relic->deed[row]);
    }
    return deed;
}

void card_describe_gone(Card card, Subject subject, Id id)
{
    const World *world = card.world;
    Row deed = remover_of(world, subjects[subject].table, id);
    if (deed == NO_ROW) {
        if (!card_describe_past(card, subject, id))
            card_line(card, subjects[subject].title,
                      subject == SUBJECT_PETITION ? "Settled" : "Not in the town");
        return;
    }
    Point at = {world->deed.x_m[deed], world->deed.y_m[deed]};
    bool ring = strcmp(text_of(world, deed, command, deed),
                       command_info(COMMAND_build_roundabout)->name) == 0;
    card_write(card, (CardRow){.label = subjects[subject].title, .at = {&at, 1}},
               ring ? "Now a roundabout" : "Removed");
    card_line(card, "By", "%s, on day %u", text_of(world, deed, player, deed),
              world->deed.day[deed]);
    if (world->deed.summary[deed].size)
        card_line(card, "Works", "%s", text_of(world, deed, summary, deed));
}
