/* What company_event tells of a firm, and of those who have owned one. */
#include "sim/economy/money.h"
#include "view/cards/card.h"

enum {
    EPISODES_MAX = 25
};

/* One event, or a run of inventions. */
typedef struct {
    Row last;
    uint32_t events;
} Episode;

static void describe_event(Card card, Row row, Id company)
{
    static const struct {
        const char *words, *before_sum;
        Subject other;
    } kinds[COMPANY_EVENT_KINDS] = {
        [COMPANY_FOUNDED] = {"Founded by ", ", with ", SUBJECT_PERSON},
        [COMPANY_EXTENDED] = {"Extended its premises", " for ", SUBJECT_NONE},
        [COMPANY_OPENED_SITE] = {"Opened a further site, ", ", with a loan of ", SUBJECT_COMPANY},
        [COMPANY_INVENTED] = {"Found a better method", " for ", SUBJECT_NONE},
        [COMPANY_LEARNED] = {"Learned a better method from ", " for ", SUBJECT_COMPANY},
        [COMPANY_INHERITED] = {"Passed to an heir, ", ", worth ", SUBJECT_PERSON},
        [COMPANY_SOLD] = {"Sold to ", " for ", SUBJECT_PERSON},
        [COMPANY_MERGED] = {"Taken over by ", " for ", SUBJECT_COMPANY},
        [COMPANY_MOVED] = {"Moved to other premises", " for ", SUBJECT_NONE},
        [COMPANY_FAILED] = {"Failed", ", owing ", SUBJECT_NONE},
        [COMPANY_CLOSED] = {"Closed", ", owing ", SUBJECT_NONE},
    };
    const World *world = card.world;
    const CompanyEventTable *event = &world->company_event;
    CompanyEventKind kind = event->kind[row];
    bool is_own = event->company[row] == company;
    const char *words = is_own                   ? kinds[kind].words
                        : kind == COMPANY_MERGED ? "Took over "
                                                 : "Opened as a site of ";
    const char *name = is_own ? text_of(world, company_event, other_name, row)
                              : text_of(world, company_event, name, row);
    char *label = text_format("Day %u", event->day[row]);
    CardRow line = {.label = label, .part = PART_EVENT};
    card_lead_to(card, &line, kinds[kind].other,
                 is_own ? (Id)event->other[row] : event->company[row]);
    card_write(card, line, "%s%s%s", words,
               !*name && kind == COMPANY_LEARNED ? "a firm that had closed" : name,
               event->cents[row]
                   ? price_text(world, kinds[kind].before_sum, (double)event->cents[row]).text
                   : "");
    free(label);
}

static void describe_inventions(Card card, Episode episode)
{
    char *label = text_format("By day %u", card.world->company_event.day[episode.last]);
    card_write(card, (CardRow){.label = label, .part = PART_EVENT}, "Found %u better methods",
               episode.events);
    free(label);
}

void describe_company_story(Card card, Id company)
{
    const CompanyEventTable *event = &card.world->company_event;
    VEC(Episode) story = {0};
    FOR_ROWS (row, event) {
        bool shared = event->kind[row] == COMPANY_MERGED || event->kind[row] == COMPANY_OPENED_SITE;
        if (event->company[row] != company && !(shared && event->other[row] == company))
            continue;
        Episode *before = story.count ? &story.items[story.count - 1] : NULL;
        if (before && event->kind[row] == COMPANY_INVENTED &&
            event->kind[before->last] == COMPANY_INVENTED)
            *before = (Episode){row, before->events + 1};
        else
            vec_push(&story, (Episode){row, 1});
    }
    if (story.count)
        card_heading(card, "Story");
    /* A long one keeps its beginning. */
    for (size_t i = 0; i < story.count; i++) {
        if (i > 0 && i + EPISODES_MAX <= story.count)
            continue;
        if (story.items[i].events > 1)
            describe_inventions(card, story.items[i]);
        else
            describe_event(card, story.items[i].last, company);
    }
    vec_free(&story);
}

void describe_firms_once_owned(Card card, Id person)
{
    static const char *const labels[COMPANY_EVENT_KINDS] = {[COMPANY_FOUNDED] = "Founded",
                                                            [COMPANY_INHERITED] = "Inherited",
                                                            [COMPANY_SOLD] = "Bought"};
    const CompanyEventTable *event = &card.world->company_event;
    FOR_ROWS (row, event) {
        if (event->other[row] == person && labels[event->kind[row]])
            card_past_link(card, labels[event->kind[row]], SUBJECT_COMPANY, event->company[row]);
    }
}
