/* The host's taking back of all that one player has done. */
#include "command/deeds.h"
#include "command/relics.h"
#include "command/reversal.h"
#include "command/road_styles.h"
#include "sim/economy/companies.h"
#include "sim/economy/entrepreneurs.h"

enum {
    REFUSALS_TOLD_MAX = 20
};

/* Their ids, oldest first. */
static IdList standing_deeds(const World *world, const RevertCommand *command)
{
    IdList ids = {0};
    FOR_ROWS (row, &world->deed) {
        if (world->deed.rows.id[row] >= command->from_deed && deed_stands(world, row) &&
            deed_is_by(world, row, command->name))
            vec_push(&ids, world->deed.rows.id[row]);
    }
    return ids;
}

/* Styles are no deeds, and go only when everything does. */
static IdList spare_styles(const World *world, const RevertCommand *command)
{
    return command->from_deed ? (IdList){0} : styles_unused(world, command->name);
}

/* Trade cannot be taken back, but whatever they have set can be. */
static Row firm_to_hand_back(const World *world, const RevertCommand *command)
{
    return command->from_deed ? NO_ROW : player_firm(world, command->name);
}

static void hand_back_firm(const Scene *scene, const RevertCommand *command)
{
    Row head = firm_to_hand_back(scene->world, command);
    if (head == NO_ROW)
        return;
    Rows sites = firm_sites(scene->world, head);
    FOR_EACH (site, &sites)
        company_hand_back(scene->world, *site);
    vec_free(&sites);
    outcome_accept(scene->outcome, "%s; their firm is run as a resident would run it",
                   scene->outcome->summary);
}

bool check_revert(const World *world, const RevertCommand *command, Outcome *outcome)
{
    IdList ids = standing_deeds(world, command), styles = spare_styles(world, command);
    size_t count = ids.count;
    bool any = count || styles.count || firm_to_hand_back(world, command) != NO_ROW;
    vec_free(&ids);
    vec_free(&styles);
    if (!any)
        return error_set(&outcome->error, "%s has no deeds to take back; `deeds` lists everyone's",
                         command->name);
    return outcome_accept(outcome, "%zu deed%s to take back, as far as they can be", count,
                          count == 1 ? "" : "s");
}

static bool take_back(Rollback *rollback, Id deed, const Map *firsts, Error *error)
{
    World *world = rollback->world;
    Reversal reversal;
    bool ok = reversal_open(&reversal, world, deed, firsts, error);
    if (ok) {
        reversal.forced = true;
        rollback_prepare(rollback, &reversal);
        ok = reversal_check(&reversal, world, error);
    }
    if (ok) {
        reversal_refund(&reversal, world);
        world->deed.state[row_of(world, deed, deed)] = DEED_REVERTED;
        reversal_apply(&reversal, rollback);
    }
    reversal_free(&reversal);
    return ok;
}

static void remove_styles(const Scene *scene, const RevertCommand *command)
{
    IdList styles = spare_styles(scene->world, command);
    FOR_EACH (id, &styles)
        table_remove(&scene->world->style.rows, row_of(scene->world, style, *id));
    if (styles.count)
        outcome_accept(scene->outcome, "%s; %zu unused style%s removed", scene->outcome->summary,
                       styles.count, styles.count == 1 ? "" : "s");
    vec_free(&styles);
}

void apply_revert(const Scene *scene, const RevertCommand *command)
{
    World *world = scene->world;
    IdList ids = standing_deeds(world, command);
    Map firsts = relics_by_deed(world);
    Rollback rollback = {.world = world};
    size_t stayed = 0;
    Point at = {0, 0};
    for (size_t i = ids.count; i-- > 0;) {
        Error error;
        at = deed_site(world, row_of(world, deed, ids.items[i]));
        if (!take_back(&rollback, ids.items[i], &firsts, &error) && ++stayed <= REFUSALS_TOLD_MAX)
            news_tell(world, NO_ROW, at, "%s's deed %u, %s, stays: %s", command->name, ids.items[i],
                      text_of(world, deed, command, row_of(world, deed, ids.items[i])), error.text);
    }
    rollback_end(&rollback);
    if (ids.count)
        news_tell(world, NO_ROW, at, "The host has taken back %zu of %s's %zu deeds",
                  ids.count - stayed, command->name, ids.count);
    outcome_accept(scene->outcome, "%zu of %zu deed%s taken back%s", ids.count - stayed, ids.count,
                   ids.count == 1 ? "" : "s", stayed ? "; the news tells why the rest stay" : "");
    remove_styles(scene, command);
    hand_back_firm(scene, command);
    map_free(&firsts);
    vec_free(&ids);
}
