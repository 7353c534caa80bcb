/* Keys for picking a person up and setting them down. */
#include "client/terminal/ui/actions.h"

void action_pick_up(Game *game, int which)
{
    (void)which;
    Session *session = &game->session;
    Target target = pane_card(&game->pane);
    if (target.subject != SUBJECT_PERSON)
        target = game_person_to_carry(
            game, cursor_pick(&game->cursor, &session->replica, session_tick(session)));
    if (target.subject != SUBJECT_PERSON) {
        orders_notify(&game->orders, false, "First point at a person, or open their card.");
        return;
    }
    action_cancel(game, 0);
    orders_give(&game->orders, session, "pick_up person=%lld", (long long)target.id);
}

void action_set_down(Game *game, int which)
{
    (void)which;
    Pick pick =
        pick_structure(&game->session.replica, game->cursor.at, game->cursor.camera.m_per_dot);
    if (pick.building)
        orders_give(&game->orders, &game->session, "carry building=%lld",
                    (long long)pick.building->id);
    else
        orders_notify(&game->orders, false, "Point at a clinic, or at their home.");
}

void action_carry_to(Game *game, int which)
{
    orders_give(&game->orders, &game->session, "carry to=%s", enum_refuge.values[which]);
}

void action_put_back(Game *game, int which)
{
    (void)which;
    orders_give(&game->orders, &game->session, "put_back");
}
