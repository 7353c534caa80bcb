#include "game/chronicle/chronicle.h"
#include "game/chronicle/draft.h"
#include <string.h>

/* What a draft must weigh, times the number of entries in the year past. */
#define WEIGHT_PER_ENTRY 4.0
/* A topic is less of a turning point for each time that it was told in so many years, and
 * much less if that was of the same subject. */
#define FRESH_YEARS 15.0

static void count_jobs(Writer *writer)
{
    const World *world = writer->world;
    writer->jobs = memory_new(world->company.rows.end + 1, sizeof *writer->jobs);
    writer->largest = NO_ROW;
    FOR_ROWS (row, &world->company) {
        if (!world->company.school[row])
            writer->jobs[company_head(world, row)] += world->company.staff[row];
    }
    FOR_ROWS (row, &world->company) {
        if (writer->jobs[row] > (writer->largest == NO_ROW ? 0 : writer->jobs[writer->largest]))
            writer->largest = row;
    }
}

/* Adds the draft's links in the order of their names in its text. */
static void add_links(World *world, const Draft *draft, Id entry)
{
    ChronicleLinkTable *link = &world->chronicle_link;
    for (const char *at = draft->text.items; *at; at++) {
        FOR_EACH (each, &draft->links) {
            if (strstr(draft->text.items, each->name) != at)
                continue;
            Row row = table_add(&link->rows);
            link->entry[row] = entry;
            link->subject[row] = (uint8_t)each->subject;
            link->subject_id[row] = each->id;
            link->name[row] = table_store_text(&link->rows, each->name);
        }
    }
}

static void add_entry(World *world, uint32_t day, const Draft *draft)
{
    ChronicleTable *chronicle = &world->chronicle;
    char *text = text_cleaned(draft->text.items);
    Row row = table_add(&chronicle->rows);
    chronicle->day[row] = day;
    chronicle->topic[row] = (uint8_t)draft->topic;
    chronicle->about[row] = draft->about;
    chronicle->figure[row] = clamp(draft->figure, 0, AMOUNT_MAX);
    chronicle->weight[row] = round(10 * least(draft->weight, 100)) / 10;
    chronicle->text[row] = table_store_text(&chronicle->rows, text);
    add_links(world, draft, chronicle->rows.id[row]);
    free(text);
}

static double interest_of(const Writer *writer, const Draft *draft)
{
    const ChronicleTable *chronicle = &writer->world->chronicle;
    double times = 0;
    FOR_RECENT (row, chronicle) {
        if (draft->weight >= WEIGHT_CERTAIN || years_since_entry(writer, row) >= FRESH_YEARS)
            break;
        if (chronicle->topic[row] == draft->topic)
            times += draft->about && chronicle->about[row] == draft->about ? 3 : 1;
    }
    return draft->weight / (1 + times);
}

/* A quiet year tells the best that it has. Each further entry must weigh more than the last. */
static void choose(World *world, Writer *writer)
{
    uint32_t this_year = 0;
    FOR_RECENT (row, &world->chronicle)
        this_year += years_since_entry(writer, row) < 1;
    for (;; this_year++) {
        Draft *best = NULL;
        double bar = clamp(WEIGHT_PER_ENTRY * this_year, WEIGHT_LEAST, WEIGHT_CERTAIN), top = 0;
        FOR_EACH (draft, &writer->drafts) {
            double interest = (*draft)->weight < bar ? 0 : interest_of(writer, *draft);
            if (interest >= bar && interest > top) {
                best = *draft;
                top = interest;
            }
        }
        if (!best)
            return;
        add_entry(world, writer->day, best);
        best->weight = 0;
    }
}

void chronicle_write(World *world)
{
    Writer writer = {.world = world,
                     .day = world_day(world) - 1,
                     .figures = world->daily.rows.end - 1,
                     .begins = world->chronicle.rows.next_id == 1};
    count_jobs(&writer);
    draft_figures(&writer);
    draft_trades(&writer);
    draft_shocks(&writer);
    draft_firms(&writer);
    draft_people(&writer);
    choose(world, &writer);
    FOR_EACH (draft, &writer.drafts)
        draft_discard(*draft);
    vec_free(&writer.drafts);
    free(writer.jobs);
}
