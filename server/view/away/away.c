#include "view/away/away.h"
#include "sim/economy/entrepreneurs.h"
#include "view/away/report.h"
#include "view/milestones.h"

static const struct {
    const char *heading;
    size_t most;
} sections[SECTIONS] = {
    [SECTION_NEEDS] = {"Needs you", 5},
    [SECTION_OWN] = {"What has changed for you", 8},
    [SECTION_OTHERS] = {"What others did", 4},
    [SECTION_TOWN] = {"In the town", 4},
};

Row absence_of(const World *world, Id player)
{
    FOR_ROWS (row, &world->absence) {
        if (world->absence.player[row] == player)
            return row;
    }
    return NO_ROW;
}

/* Their own, on one line. The town's are in the chronicle. */
static void add_milestones(Report *report)
{
    const World *world = report->world;
    Holders holders = player_holders(world, report->player);
    Text titles = {0};
    Entry entry = {0};
    FOR_ROWS (row, &world->milestone) {
        if (world->milestone.reached_tick[row] <= report->since_tick ||
            ladder_holder(world->milestone.ladder[row]) == HOLDER_TOWN ||
            !holders_have(&holders, world, row))
            continue;
        Milestone reached = milestone_reached(world, row);
        text_append(&titles, "%s%s", titles.count ? "; " : "", reached.title);
        entry = about(reached.subject, reached.subject_id, GRAVE / 5);
    }
    if (titles.count)
        add(report, SECTION_OWN, entry, "Milestones reached: %s", titles.items);
    vec_free(&titles);
}

static Entry about_first_link(const World *world, Row entry)
{
    const ChronicleLinkTable *link = &world->chronicle_link;
    double weight = world->chronicle.weight[entry];
    for (Row row = link->rows.end;
         row-- > 0 && link->entry[row] >= world->chronicle.rows.id[entry];) {
        if (link->entry[row] == world->chronicle.rows.id[entry] &&
            (row == 0 || link->entry[row - 1] != link->entry[row]))
            return about(link->subject[row], link->subject_id[row], weight);
    }
    return about(SUBJECT_TOWN, 1, weight);
}

static void add_chronicle(Report *report)
{
    const World *world = report->world;
    const ChronicleTable *chronicle = &world->chronicle;
    Heap weightiest = {0};
    uint32_t from_day = world->absence.left_day[report->absence];
    FOR_ROWS (row, chronicle) {
        /* Its first day tells how the town stood, and not what happened in it. */
        if (chronicle->topic[row] == TOPIC_BEGINNING && chronicle->day[row] >= from_day)
            from_day = chronicle->day[row] + 1;
    }
    FOR_ROWS (row, chronicle) {
        if (chronicle->day[row] >= from_day)
            heap_push(&weightiest, (uint64_t)(1e9 / (1 + chronicle->weight[row])), row);
    }
    for (size_t i = 0; i < sections[SECTION_TOWN].most && weightiest.count; i++) {
        Row row = heap_pop(&weightiest).value;
        add(report, SECTION_TOWN, about_first_link(world, row), "Day %u: %s", chronicle->day[row],
            text_of(world, chronicle, text, row));
    }
    vec_free(&weightiest);
}

static int compare_weights(const void *first, const void *second)
{
    const Entry *a = first, *b = second;
    return a->weight != b->weight ? COMPARE(b->weight, a->weight) : COMPARE(a->order, b->order);
}

static void write_section(Report *report, Section section, Text *text)
{
    size_t count = report->entries[section].count, shown = 0;
    vec_sort(&report->entries[section], compare_weights);
    if (count > sections[section].most && section == SECTION_NEEDS)
        text_append(text, "%s: the first %zu of %zu\n", sections[section].heading,
                    sections[section].most, count);
    else if (count)
        text_append(text, "%s\n", sections[section].heading);
    FOR_EACH (entry, &report->entries[section]) {
        if (shown++ < sections[section].most)
            text_append(text, "  %s (%s %u)\n", entry->text, enum_subject.values[entry->subject],
                        entry->id);
        free(entry->text);
    }
    vec_free(&report->entries[section]);
}

void away_write(const World *world, Row absence, Text *text)
{
    const char *player =
        text_of(world, player, name, row_of(world, player, world->absence.player[absence]));
    Row steward = steward_named(world, player);
    Report report = {world,
                     absence,
                     player,
                     world->absence.left_tick[absence],
                     steward == NO_ROW ? NO_ROW : district_row(world->steward.district[steward]),
                     .entrepreneur = entrepreneur_named(world, player)};
    add_district(&report);
    if (report.entrepreneur != NO_ROW)
        add_firm(&report);
    add_newcomers(&report);
    add_deals(&report);
    add_milestones(&report);
    add_chronicle(&report);

    uint32_t day = world->absence.left_day[absence], days = world_day(world) - day;
    if (days < 2)
        text_append(text, "Since %s", days ? "yesterday" : "earlier today");
    else
        text_append(text, "Since day %u, %u days ago", day, days);
    uint32_t before = world->absence.left_town_population[absence], now = world->person.rows.count;
    text_append(text, before == now ? ".\n" : ". The town has gone from %u people to %u.\n", before,
                now);
    if (!report.entries[SECTION_NEEDS].count)
        text_append(text, "Nothing needs you\n");
    for (Section section = 0; section < SECTIONS; section++)
        write_section(&report, section, text);
}
