/* Who is here, what can be done about each, and the host's controls. */
#include "client/terminal/pane/pages.h"
#include "client/terminal/town/districts.h"
#include <inttypes.h>

static const Offer own_controls[] = {
    {"What was built lately", "", COMMAND_deeds, true},
    {"Let the caretaker cover for me", " on=yes", COMMAND_set_cover, false},
    {"Give up my district", "", COMMAND_leave_district, false},
    {"Make my personal link, to keep", "", COMMAND_personal_link, true},
    {"Save now", "", COMMAND_save, true},
};

static const Offer host_controls[] = {
    {"Make an invite link", " expires=7d role=steward", COMMAND_invite, false},
    {"List the links", "", COMMAND_links, true},
    {"List all who have joined", "", COMMAND_players, true},
    {"Give a player their name back", " name=", COMMAND_link_for, false},
    {"Lift a ban", " name=", COMMAND_unban, false},
    {"Pause while nobody is here", " on=yes", COMMAND_pause_when_empty, false},
    {"Start a season", " days=8 crisis=blight", COMMAND_start_season, false},
    {"Call off the season", "", COMMAND_end_season, false},
    {"Find and change a rule", " text=", COMMAND_rules, false},
};

static const Offer player_controls[] = {
    {"What they have built", "", COMMAND_deeds, true},
    {"Let them share my district", "", COMMAND_admit, false},
    {"Change their role", " role=steward", COMMAND_set_role, false},
    {"Mute", "", COMMAND_mute, true},
    {"Unmute", "", COMMAND_unmute, true},
    {"Take their district from them", "", COMMAND_dismiss, false},
    {"Take back what they built", "", COMMAND_revert, false},
    {"Kick", "", COMMAND_kick, false},
    {"Ban", " revoke=no", COMMAND_ban, false},
};

/* With a name, each is about that player. */
static void add_controls(Sheet *sheet, const Session *session, const Offer *controls, size_t count,
                         const char *name)
{
    /* Ids that hold still while players come and go. */
    for (const Offer *control = controls; control < controls + count; control++)
        add_offer(sheet, session, control, INT64_MIN + control->kind, "name", name);
}

static char *standing_of(const Replica *replica, const PlayerRow *player)
{
    const DistrictRow *district = district_of(replica, player->name);
    return text_format("%s%s%s%s", enum_role.values[player->role], district ? ", " : "",
                       district ? district->name : "", player->muted ? ", muted" : "");
}

static Place pointed_at(const Replica *replica, const PlayerRow *player)
{
    const CursorRow *cursor = replica_find(replica, LAYER_cursor, player->id);
    return cursor ? place_of(cursor->at) : (Place){0};
}

void write_players(Sheet *sheet, const Page *page, const Session *session)
{
    (void)page;
    sheet_title(sheet, "Players", "");
    ReplicaCursor rows = replica_rows(&session->replica, LAYER_player);
    for (const PlayerRow *player; (player = replica_next(&rows));) {
        char *standing = standing_of(&session->replica, player);
        sheet_add(sheet,
                  (Entry){.id = player->id,
                          .kind = ENTRY_TEXT,
                          .label = standing,
                          .leads_to = {PAGE_PLAYER, {.id = player->id}}},
                  "%s%s", player->name, player->id == session->player_id ? " (you)" : "");
        free(standing);
    }
    sheet_heading(sheet, "You");
    add_controls(sheet, session, own_controls, COUNT_OF(own_controls), NULL);
    if (session->role != ROLE_HOST)
        return;
    sheet_heading(sheet, "Host");
    int64_t speed = session_town(session)->ticks_per_s;
    char *order = text_format("set_speed ticks_per_s=%" PRId64, speed);
    sheet_add(sheet,
              (Entry){.id = INT64_MIN + COMMAND_set_speed, .kind = ENTRY_TEXT, .order = order},
              "Speed: %" PRId64 " ticks a second", speed);
    free(order);
    add_controls(sheet, session, host_controls, COUNT_OF(host_controls), NULL);
}

void write_player(Sheet *sheet, const Page *page, const Session *session)
{
    const PlayerRow *player =
        replica_find(&session->replica, LAYER_player, page->address.target.id);
    if (!player) {
        sheet_title(sheet, "They have left", "");
        return;
    }
    char *standing = standing_of(&session->replica, player);
    sheet_title(sheet, player->name, standing);
    free(standing);
    Place place = pointed_at(&session->replica, player);
    if (place.known)
        sheet_add(sheet, (Entry){.kind = ENTRY_TEXT, .place = place}, "Where they point");
    add_controls(sheet, session, player_controls, COUNT_OF(player_controls), player->name);
}
