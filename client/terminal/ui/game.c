#include "client/terminal/ui/game.h"
#include "client/terminal/town/districts.h"
#include "client/terminal/ui/prompt.h"

static char *selected_order(const Game *game)
{
    if (game->pane.draft)
        return text_format("%s", game->pane.draft);
    Target card = pane_card(&game->pane);
    const PetitionRow *petition =
        card.subject == SUBJECT_PETITION
            ? replica_find(&game->session.replica, LAYER_petition, card.id)
            : NULL;
    Sheet sheet = page_sheet(&game->pane.page, &game->session);
    const Entry *entry = sheet_find(&sheet, game->pane.page.selected);
    const char *order = entry && *entry->order ? entry->order : petition ? petition->remedy : "";
    char *copy = *order ? text_format("%s", order) : NULL;
    sheet_free(&sheet);
    return copy;
}

char *game_pending_order(const Game *game)
{
    if (game->prompt.kind == PROMPT_ORDER)
        return editor_text(&game->prompt.editor);
    return pane_is_open(&game->pane)
               ? selected_order(game)
               : tool_order(&game->tool, &game->cursor, &game->session.replica);
}

const HeldRow *game_held(const Game *game)
{
    return map_held_by(&game->session.replica, session_player(&game->session));
}

static bool may_carry(const Game *game, const PatientRow *patient)
{
    const Replica *replica = &game->session.replica;
    const DistrictRow *own = district_of(replica, session_player(&game->session)),
                      *home = replica_find(replica, LAYER_district, patient->district);
    return own ? own == home : game->session.role == ROLE_HOST || (home && !*home->stewards);
}

Target game_person_to_carry(const Game *game, Pick pick)
{
    bool seeks = pick.patient && pick.patient->building && !may_carry(game, pick.patient);
    ReplicaCursor rows = replica_rows(&game->session.replica, LAYER_patient);
    for (const PatientRow *other; seeks && (other = replica_next(&rows));) {
        if (other->building == pick.patient->building && may_carry(game, other))
            return (Target){SUBJECT_PERSON, other->person};
    }
    return pick_target(pick);
}

void game_open_afresh(Game *game, Address address)
{
    tool_take(&game->tool, TOOL_NONE);
    pane_close(&game->pane);
    pane_open(&game->pane, address);
}

bool game_shows_map(const Game *game)
{
    PageKind page = game->pane.page.address.kind;
    return !page_is_statistics(page) && !page_is_wide(page);
}

void game_free(Game *game)
{
    vec_free(&game->mouse.buttons);
    vec_free(&game->painting.rows);
    prompt_free(&game->prompt);
    pane_free(&game->pane);
    tool_free(&game->tool);
    map_free(&game->map);
    progress_free(&game->progress);
    orders_free(&game->orders);
    session_close(&game->session);
}
