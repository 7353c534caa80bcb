#include "view/chronicle_page.h"
#include "world/society.h"

enum {
    PAGE_DAYS = 10 /* Of those that have entries. */
};

/* Each takes the first row of a day's entries, or the table's end, and gives another such. */
static Row day_before(const ChronicleTable *chronicle, Row row)
{
    uint32_t day = chronicle->day[row - 1];
    while (row > table_next(&chronicle->rows, 0) && chronicle->day[row - 1] == day)
        row--;
    return row;
}

static Row day_after(const ChronicleTable *chronicle, Row row)
{
    uint32_t day = chronicle->day[row];
    while (row < chronicle->rows.end && chronicle->day[row] == day)
        row++;
    return row;
}

static void write_entry(const World *world, Row entry, Text *page)
{
    const ChronicleLinkTable *link = &world->chronicle_link;
    text_append(page, "  %s\n", text_of(world, chronicle, text, entry));
    FOR_ROWS (row, link) {
        if (link->entry[row] == world->chronicle.rows.id[entry])
            text_append(page, "    %s (%s %u)\n", text_of(world, chronicle_link, name, row),
                        enum_subject.values[link->subject[row]], link->subject_id[row]);
    }
}

static void write_day(const World *world, Row first, Row beyond, Text *page)
{
    uint32_t day = world->chronicle.day[first], year = (uint32_t)world->rules->clock.days_per_year;
    if (year == 1)
        text_append(page, "Day %u\n", day);
    else
        text_append(page, "Day %u, in year %u\n", day, day / year + 1);
    for (Row row = first; row < beyond; row++)
        write_entry(world, row, page);
}

void chronicle_write_page(const World *world, uint32_t before_day, Text *page)
{
    const ChronicleTable *chronicle = &world->chronicle;
    Row start = table_next(&chronicle->rows, 0), end = chronicle->rows.end, top = end;
    while (before_day && top > start && chronicle->day[top - 1] >= before_day)
        top--;
    if (top == start)
        text_append(page, "Nothing is recorded %s.\n", end ? "before that" : "yet");
    Row earlier = top, later = top;
    for (int days = 0; days < PAGE_DAYS && earlier > start; days++) {
        Row first = day_before(chronicle, earlier);
        write_day(world, first, earlier, page);
        earlier = first;
    }
    for (int days = 0; days < PAGE_DAYS && later < end; days++)
        later = day_after(chronicle, later);
    if (earlier > start)
        text_append(page, "Earlier [chronicle before=%u]\n", chronicle->day[earlier]);
    if (top < end)
        text_append(page, "Later [chronicle before=%u]\n", later < end ? chronicle->day[later] : 0);
}
