/* The host's lists, a line an entry. What players wrote comes last, where it shifts no column. */
#include "host/access/hosting_commands.h"
#include <stdio.h>
#include <time.h>

enum {
    /* Of each list, so that it stays well within what a connection may have unsent. */
    LISTED_MAX = 2000
};

typedef struct {
    char text[32];
} Lapse;

static Lapse lapse(int64_t from_unix_s, int64_t to_unix_s, const char *before, const char *after)
{
    long long seconds = to_unix_s > from_unix_s ? to_unix_s - from_unix_s : 0;
    long long unit_s = seconds < 120           ? 1
                       : seconds < 2LL * 3600  ? 60
                       : seconds < 2LL * 86400 ? 3600
                                               : 86400;
    const char *unit = unit_s == 1 ? "s" : unit_s == 60 ? "min" : unit_s == 3600 ? "h" : "days";
    Lapse words;
    snprintf(words.text, sizeof words.text, "%s%d %s%s", before,
             (int)((seconds + unit_s / 2) / unit_s), unit, after);
    return words;
}

/* Returns how many of the oldest rows to leave out. */
static Row begin_list(Text *list, const Table *table, Row count, const char *heading)
{
    Row skipped = count > LISTED_MAX ? count - LISTED_MAX : 0;
    if (skipped)
        text_append(list, "The first %u are left out; the save's %s table has them all.\n", skipped,
                    table->info->name);
    text_append(list, "%s", heading);
    return skipped;
}

static Lapse link_state(const World *world, Row row)
{
    if (world->token.revoked[row])
        return (Lapse){"revoked"};
    if (!link_is_live(world, row))
        return (Lapse){"expired"};
    int64_t expires_unix_s = world->token.expires_unix_s[row];
    return expires_unix_s ? lapse(time(NULL), expires_unix_s, "for ", "") : (Lapse){"for good"};
}

bool hosting_links(const Hosting *hosting, const LinksCommand *command, Error *error)
{
    (void)command, (void)error;
    const World *world = hosting_world(hosting);
    const TokenTable *token = &world->token;
    Map joined = {0};
    FOR_ROWS (row, &world->player) {
        Id link = (Id)world->player.token[row];
        if (link)
            map_set(&joined, link, map_get(&joined, link) + 1);
    }
    Row seen = 0, skipped = begin_list(hosting->summary, &token->rows,
                                       access_list_count_links(hosting->access, 0),
                                       "Link  Role      Made          Valid         Joined  Note");
    FOR_ROWS (row, token) {
        Id id = token->rows.id[row];
        if (!token->player[row] && seen++ >= skipped)
            text_append(hosting->summary, "\n%-5u %-9s %-13s %-13s %-7u %s%s", id,
                        enum_role.values[token->role[row]],
                        lapse(token->created_unix_s[row], time(NULL), "", " ago").text,
                        link_state(world, row).text, map_get(&joined, id),
                        id == hosting->host_link ? "(yours) " : "",
                        table_text(&token->rows, token->note[row]));
    }
    map_free(&joined);
    return true;
}

bool hosting_players(const Hosting *hosting, const PlayersCommand *command, Error *error)
{
    (void)command, (void)error;
    const World *world = hosting_world(hosting);
    const PlayerTable *player = &world->player;
    Row seen = 0, skipped = begin_list(hosting->summary, &player->rows, player->rows.count,
                                       "Role      Seen          Link  State   Name");
    FOR_ROWS (row, player) {
        if (seen++ < skipped)
            continue;
        Row link = table_find(&world->token.rows, (Id)player->token[row]);
        bool hosts =
            link != NO_ROW && world->token.role[link] == ROLE_HOST && link_is_live(world, link);
        bool online = hosting->online && map_get(hosting->online, player->rows.id[row]);
        const char *state = player->banned[row]              ? "banned"
                            : !player_is_claimed(world, row) ? "free"
                            : player->muted[row]             ? "muted"
                                                             : "-";
        char name[PLAYER_NAME_SIZE];
        text_clean(name, sizeof name, table_text(&player->rows, player->name[row]));
        text_append(hosting->summary, "\n%-9s %-13s %-5u %-7s %s",
                    enum_role.values[hosts ? ROLE_HOST : player->role[row]],
                    online ? "now" : lapse(player->seen_unix_s[row], time(NULL), "", " ago").text,
                    (Id)player->token[row], state, name);
    }
    return true;
}
