#include "view/questions.h"
#include "game/petitions.h"
#include "view/business/answers.h"
#include "view/cards/advice.h"
#include "view/cards/card.h"
#include "view/cards/deals.h"
#include "view/cards/records.h"
#include "view/chronicle_page.h"
#include <string.h>

enum {
    FOUND_MAX = 12, /* Of each kind. */
    DEEDS_LISTED = 200,
};

static bool answer_card(Card card, int subject, int64_t id, Error *error)
{
    return card_describe(card, (Subject)subject, (Id)id) ||
           (!card.only_troubles && card_describe_past(card, (Subject)subject, (Id)id)) ||
           error_set(error, "there is no %s %lld", enum_subject.values[subject], (long long)id);
}

static bool answer_show(const World *world, const ShowCommand *command, Text *answer, Error *error)
{
    return answer_card((Card){.world = world, .text = answer}, command->subject, command->id,
                       error);
}

static bool answer_why(const World *world, const WhyCommand *command, Text *answer, Error *error)
{
    if (!answer_card((Card){.world = world, .text = answer, .only_troubles = true},
                     command->subject, command->id, error))
        return false;
    if (strchr(answer->items, '\n') == strrchr(answer->items, '\n'))
        text_append(answer, "Nothing is amiss.\n");
    return true;
}

static bool answer_petitions(const World *world, const PetitionsCommand *command, Text *answer,
                             Error *error)
{
    const PetitionTable *petition = &world->petition;
    if (command->district > world->district.rows.count)
        return error_set(error, "there is no district %d", (int)command->district);
    Heap gravest = {0};
    FOR_ROWS (row, petition) {
        if (!command->district || petition->district[row] == command->district)
            heap_push(&gravest, petition->people[row] ? UINT32_MAX - petition->people[row] : 0,
                      row);
    }
    if (!gravest.count)
        text_append(answer, "There are no petitions.\n");
    while (gravest.count) {
        Row row = heap_pop(&gravest).value;
        text_append(answer, "petition %u, %s: %s", petition->rows.id[row],
                    text_of(world, district, name, district_row(petition->district[row])),
                    concern_title(petition->kind[row]));
        if (petition->people[row])
            text_append(answer, ", %u residents", petition->people[row]);
        text_append(answer, ", at %.0f,%.0f", petition->x_m[row], petition->y_m[row]);
        Guidance guidance = petition_guidance(world, row);
        if (*guidance.advice)
            text_append(answer, ". %s", guidance.advice);
        if (*guidance.remedy)
            text_append(answer, " [%s]", guidance.remedy);
        free(guidance.advice);
        text_append(answer, "\n");
    }
    vec_free(&gravest);
    return true;
}

static bool holds(const char *name, const char *wanted)
{
    bool ascii = true;
    for (const char *at = name; *at; at++)
        ascii &= (unsigned char)*at < 0x80;
    char *plain = ascii ? NULL : text_folded(name);
    bool found = strcasestr(plain ? plain : name, wanted) != NULL;
    free(plain);
    return found;
}

static char *detail_of(const World *world, Subject subject, Row row)
{
    if (subject == SUBJECT_BUS_LINE)
        return text_format("%s line", enum_transit_mode.values[world->line.mode[row]]);
    if (subject == SUBJECT_PERSON)
        return text_format(
            "aged %d, of %s", world->person.age[row],
            text_of(world, district, name, building_district(world, person_home(world, row))));
    return text_format("%s",
                       subject == SUBJECT_COMPANY
                           ? in_words(company_process(world, row)->name).text
                           : (subject == SUBJECT_LINK ? "street" : enum_subject.values[subject]));
}

static void find_in(const World *world, Subject subject, const Table *table, const Span *names,
                    const char *wanted, Text *answer)
{
    Row found[FOUND_MAX];
    size_t count = 0;
    for (Row row = table_next(table, 0); row < table->end && count < FOUND_MAX;
         row = table_next(table, row + 1)) {
        const char *name = table_text(table, names[row]);
        bool fresh = *name && holds(name, wanted);
        /* A street is many links, and a hospital or a school may be many buildings. */
        bool repeats = subject == SUBJECT_LINK || subject == SUBJECT_BUILDING;
        for (size_t i = 0; fresh && repeats && i < count; i++)
            fresh = strcmp(name, table_text(table, names[found[i]])) != 0;
        if (!fresh)
            continue;
        found[count++] = row;
        char clean[400], *detail = detail_of(world, subject, row);
        text_clean(clean, sizeof clean, name);
        text_append(answer, "%s %u\t%s\t%s\n", enum_subject.values[subject], table->id[row], clean,
                    detail);
        free(detail);
    }
}

static bool answer_find(const World *world, const FindCommand *command, Text *answer, Error *error)
{
    char *wanted = text_folded(command->text);
    find_in(world, SUBJECT_DISTRICT, &world->district.rows, world->district.name, wanted, answer);
    find_in(world, SUBJECT_LINK, &world->link.rows, world->link.name, wanted, answer);
    find_in(world, SUBJECT_COMPANY, &world->company.rows, world->company.name, wanted, answer);
    find_in(world, SUBJECT_PERSON, &world->person.rows, world->person.name, wanted, answer);
    find_in(world, SUBJECT_BUILDING, &world->building.rows, world->building.name, wanted, answer);
    find_in(world, SUBJECT_BUS_LINE, &world->line.rows, world->line.name, wanted, answer);
    find_in(world, SUBJECT_STOP, &world->stop.rows, world->stop.name, wanted, answer);
    free(wanted);
    return answer->count > 0 || error_set(error, "nothing is called '%s'", command->text);
}

static bool answer_deeds(const World *world, const DeedsCommand *command, Text *answer,
                         Error *error)
{
    (void)error;
    const DeedTable *deed = &world->deed;
    VEC(Row) rows = {0};
    FOR_ROWS (row, deed) {
        if (!*command->name || strcmp(text_of(world, deed, player, row), command->name) == 0)
            vec_push(&rows, row);
    }
    if (!rows.count)
        text_append(answer, "There are no such deeds.\n");
    if (rows.count > DEEDS_LISTED)
        text_append(answer, "%zu earlier ones are in the save's deed table.\n",
                    rows.count - DEEDS_LISTED);
    for (size_t i = rows.count > DEEDS_LISTED ? rows.count - DEEDS_LISTED : 0; i < rows.count;
         i++) {
        Row row = rows.items[i];
        text_append(answer, "deed %u, day %u, %s: %s at %.0f,%.0f: %s%s\n", deed->rows.id[row],
                    deed->day[row], text_of(world, deed, player, row),
                    text_of(world, deed, command, row), deed->x_m[row], deed->y_m[row],
                    text_of(world, deed, summary, row),
                    deed->state[row] > DEED_PAID ? " (taken back)" : "");
    }
    vec_free(&rows);
    return true;
}

/* The comment just above a key in the default rules, on one line. The caller frees it. */
static char *rule_meaning(const RuleLine *rule)
{
    char *heading = text_format("\n[%s]", rule->section), *key = text_format("\n%s =", rule->key);
    const char *section = strstr(default_rules, heading);
    const char *next = section ? strstr(section + 1, "\n[") : NULL;
    const char *end = section ? strstr(section, key) : NULL;
    Text meaning = {0};
    text_append(&meaning, "%s", "");
    if (end && (!next || end < next)) {
        const char *line = section;
        while ((line = strchr(line + 1, '\n')) < end) {
            if (line[1] == '#')
                text_append(&meaning, "%.*s", (int)strcspn(line + 2, "\n"), line + 2);
            else
                meaning.items[meaning.count = 0] = '\0';
        }
    }
    free(heading);
    free(key);
    return meaning.items;
}

static bool answer_rules(const World *world, const RulesCommand *command, Text *answer,
                         Error *error)
{
    RuleBook book = {0};
    world_read_rules(world, &book);
    FOR_EACH (rule, &book.lines) {
        char *name = text_format("%s.%s", rule->section, rule->key), *meaning = rule_meaning(rule);
        if (!rule_is_fixed(rule) &&
            (strcasestr(name, command->text) || strcasestr(meaning, command->text)))
            text_append(answer, "%s = %s%s%s [set_rule rule=%s value=%s]\n", name, rule->value,
                        *meaning ? " #" : "", meaning, name, rule->value);
        free(name);
        free(meaning);
    }
    rulebook_free(&book);
    return answer->count > 0 ||
           error_set(error, "no rule that can still be changed is about '%s'", command->text);
}

static bool answer_chronicle(const World *world, const ChronicleCommand *command, Text *answer,
                             Error *error)
{
    (void)error;
    chronicle_write_page(world, (uint32_t)command->before, answer);
    return true;
}

static bool answer_offers(const World *world, const OffersCommand *command, Text *answer,
                          Error *error)
{
    (void)error;
    tell_offers(answer, world, command->name);
    return true;
}

static bool answer_great_works(const World *world, const GreatWorksCommand *command, Text *answer,
                               Error *error)
{
    (void)command, (void)error;
    tell_great_works(answer, world);
    return true;
}

static bool answer_council(const World *world, const CouncilCommand *command, Text *answer,
                           Error *error)
{
    (void)command, (void)error;
    tell_council(answer, world);
    return true;
}

bool question_answer(const World *world, const Command *command, Text *answer, Error *error)
{
    switch (command->kind) {
#define QUESTION(name, ...)                                                                        \
    case COMMAND_##name:                                                                           \
        return answer_##name(world, &command->as.name, answer, error);
#include "protocol/commands.def"
    default:
        abort();
    }
}
