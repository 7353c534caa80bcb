#include "command/cut_off_warning.h"
#include "schema/users.h"
#include "world/gateways.h"
#include "world/land.h"
#include <string.h>

enum {
    NAMES_TOLD = 2
};

/* The first few, and how many there are in all. */
typedef struct {
    const char *first[NAMES_TOLD];
    uint32_t count;
} Names;

/* What the same users could no longer get to. */
typedef struct {
    uint8_t users;
    uint32_t homes, residents;
    Names streets, firms;
} Loss;

typedef VEC(Loss) Losses;

static void add_name(Names *names, const char *name)
{
    if (names->count < NAMES_TOLD)
        names->first[names->count] = name;
    names->count++;
}

static void add_street(Names *streets, const char *name)
{
    for (uint32_t i = 0; i < streets->count && i < NAMES_TOLD; i++)
        name = strcmp(streets->first[i], name) == 0 ? "" : name;
    if (*name)
        add_name(streets, name);
}

static void append_names(Text *text, const Names *names)
{
    bool more = names->count > NAMES_TOLD;
    text_append(text, "%.60s", names->first[0]);
    if (names->count > 1)
        text_append(text, "%s%.60s%s", more ? ", " : " and ", names->first[1],
                    more ? " and others" : "");
}

static Loss *loss_of(Losses *losses, uint8_t users)
{
    FOR_EACH (loss, losses) {
        if (loss->users == users)
            return loss;
    }
    vec_push(losses, (Loss){.users = users});
    return &losses->items[losses->count - 1];
}

static Losses find_losses(const World *world, const Reachability *before, const Reachability *after)
{
    const BuildingTable *building = &world->building;
    Losses losses = {0};
    FOR_ROWS (row, building) {
        uint8_t users = users_lost(before, after, building->rows.id[row]);
        if (!users)
            continue;
        Row company = find_of(world, company, building->company[row]);
        if (company != NO_ROW)
            add_name(&loss_of(&losses, users)->firms, text_of(world, company, name, company));
        else if (kind_leads_outside(building->kind[row]))
            add_name(&loss_of(&losses, users)->firms,
                     building->kind[row] == BUILDING_PORT ? "the port" : "a gateway");
        /* No lorry calls at a home. */
        if (!building_is_home(world, row) || users == ACCESS_LORRY)
            continue;
        Loss *loss = loss_of(&losses, users);
        loss->homes++;
        loss->residents += building->residents[row];
        add_street(&loss->streets,
                   text_of(world, link, name, row_of(world, link, building->link[row])));
    }
    return losses;
}

static const char *plural(uint32_t count)
{
    return count == 1 ? "" : "s";
}

static void append_loss(Text *text, const Loss *loss, bool with_names)
{
    text_append(text, "; cuts off ");
    if (loss->homes && !loss->residents)
        text_append(text, "%u empty home%s", loss->homes, plural(loss->homes));
    else if (loss->homes)
        text_append(text, "%u home%s with %u resident%s", loss->homes, plural(loss->homes),
                    loss->residents, plural(loss->residents));
    if (loss->streets.count && with_names) {
        text_append(text, " on ");
        append_names(text, &loss->streets);
    }
    if (loss->firms.count)
        text_append(text, "%s%u firm%s", loss->homes ? ", and " : "", loss->firms.count,
                    plural(loss->firms.count));
    if (loss->firms.count && with_names) {
        text_append(text, " (");
        append_names(text, &loss->firms);
        text_append(text, ")");
    }
    text_append(text, " for %s", users_in_words(loss->users).text);
}

static void append_lines(Text *text, const World *world, const Reachability *before,
                         const Reachability *after)
{
    Names lines = {0};
    FOR_ROWS (row, &world->line) {
        if (line_is_lost(before, after, world->line.rows.id[row]))
            add_name(&lines, text_of(world, line, name, row));
    }
    if (!lines.count)
        return;
    text_append(text, "; cuts %u bus line%s (", lines.count, plural(lines.count));
    append_names(text, &lines);
    text_append(text, ")");
}

static int larger_first(const void *first, const void *second)
{
    const Loss *a = first, *b = second;
    int order = COMPARE(b->homes + b->firms.count, a->homes + a->firms.count);
    return order ? order : COMPARE(a->users, b->users);
}

static bool takes_away(const World *world, const PartChanges *changes)
{
    FOR_EACH (change, changes) {
        if (leg_access(world, change->part.link, 1).may & ~change->users[0] ||
            leg_access(world, change->part.link, -1).may & ~change->users[1])
            return true;
    }
    return false;
}

void warn_of_cut_offs(const World *world, const PartChanges *changes, Outcome *outcome)
{
    if (!takes_away(world, changes))
        return;
    Reachability before = reachability_find(world, NULL), after = reachability_find(world, changes);
    Losses losses = find_losses(world, &before, &after);
    vec_sort(&losses, larger_first);
    Text text = {0};
    text_append(&text, "%s", "");
    append_lines(&text, world, &before, &after);
    FOR_EACH (loss, &losses)
        append_loss(&text, loss, text.count < sizeof outcome->warning / 3);
    text_clean(outcome->warning, sizeof outcome->warning, text.items);
    vec_free(&text);
    vec_free(&losses);
    reachability_free(&before);
    reachability_free(&after);
}

void warn_of_removal(const World *world, const Selection *removed, Outcome *outcome)
{
    PartChanges changes = {0};
    FOR_EACH (part, removed)
        vec_push(&changes, (PartChange){.part = *part, .moves_doors = true});
    warn_of_cut_offs(world, &changes, outcome);
    vec_free(&changes);
}

int summary_before_warning(const char *summary)
{
    const char *warning = strstr(summary, "; cuts ");
    return (int)(warning ? (size_t)(warning - summary) : strlen(summary));
}
