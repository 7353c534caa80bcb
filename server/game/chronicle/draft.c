#include "game/chronicle/draft.h"
#include <stdio.h>

Draft *draft_add(Writer *writer, Topic topic, double weight, Id about, double figure)
{
    Draft *draft = memory_new(1, sizeof *draft);
    *draft = (Draft){.topic = topic, .weight = weight, .about = about, .figure = figure};
    vec_push(&writer->drafts, draft);
    return draft;
}

void draft_discard(Draft *draft)
{
    FOR_EACH (link, &draft->links)
        free(link->name);
    vec_free(&draft->text);
    free(draft);
}

const char *mention(Draft *draft, Subject subject, Id id, const char *name)
{
    assert(draft->links.count < LINKS_MAX);
    Mention *link = &draft->links.items[draft->links.count++];
    *link = (Mention){subject, id, text_cleaned(name)};
    return link->name;
}

const char *mention_company(Draft *draft, const World *world, Row company)
{
    return mention(draft, SUBJECT_COMPANY, world->company.rows.id[company],
                   text_of(world, company, name, company));
}

const char *mention_district(Draft *draft, const World *world, Row district)
{
    return mention(draft, SUBJECT_DISTRICT, district_id(district),
                   text_of(world, district, name, district));
}

Row history_first(const Table *table)
{
    uint32_t kept = table->info->retention.rows;
    Row row = table->end;
    if (table->count <= kept)
        return table_next(table, 0);
    while (kept > 0)
        kept -= table->id[--row] != 0;
    return row;
}

Row entry_latest(const Writer *writer, Topic topic, Id about)
{
    const ChronicleTable *chronicle = &writer->world->chronicle;
    FOR_RECENT (row, chronicle) {
        if (chronicle->topic[row] == topic &&
            (about == ABOUT_ANY || chronicle->about[row] == about))
            return row;
    }
    return NO_ROW;
}

double firm_weight(const Writer *writer, double staff)
{
    double all = writer->world->daily.employed[writer->figures],
           largest = writer->largest == NO_ROW ? 0 : writer->jobs[writer->largest];
    return 60 * staff / sqrt(most(all, 1) * most(largest, most(staff, 1)));
}

const char *product_of(const World *world, Row process)
{
    const ProcessRules *rules = &world->rules->process.items[process];
    return rules->outputs.count ? world->rules->good.items[rules->outputs.items[0].good].name
                                : rules->name;
}

Phrase counted(double count, const char *one, const char *many)
{
    Phrase phrase;
    count = round(count);
    snprintf(phrase.text, sizeof phrase.text, "%.0f %s", count, count == 1 ? one : many);
    return phrase;
}
