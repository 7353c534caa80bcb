#include "host/roster.h"
#include "host/letterbox.h"
#include "host/names.h"
#include "world/check.h"
#include <sodium.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#define DEFAULT_ADDRESS "http://127.0.0.1:4237"
#define LONGEST_LIFE_S (3650 * 86400.0)

enum {
    DEFAULT_QUOTA_COMMANDS = 100000,
    DEFAULT_QUOTA_KB = 16000,
    DEFAULT_QUOTA_LINK = 10,
    DEFAULT_QUOTA_RELAY = 50,
};

static void add_settings(SettingTable *setting)
{
    Row row = table_add(&setting->rows);
    setting->ticks_per_s[row] = SPEED_DEFAULT_TICKS_PER_S;
    setting->quota_commands[row] = DEFAULT_QUOTA_COMMANDS;
    setting->quota_kb[row] = DEFAULT_QUOTA_KB;
    setting->quota_link[row] = DEFAULT_QUOTA_LINK;
    setting->quota_relay[row] = DEFAULT_QUOTA_RELAY;
}

bool roster_open(Roster *roster, Town *town, Error *error)
{
    *roster = (Roster){.town = town, .letterbox = letterbox_path(save_path(town->save))};
    World *world = town->world;
    int64_t saved = access_revision(world);
    if ((town->journal && !journal_read_access(town->journal, world, error)) ||
        (access_revision(world) != saved && !world_check_columns(world, error)))
        return false;

    if (world->identity.rows.count == 0) {
        Row row = table_add(&world->identity.rows);
        randombytes_buf(world->identity.town_id[row], sizeof *world->identity.town_id);
    }
    if (world->setting.rows.count == 0)
        add_settings(&world->setting);
    PlayerTable *player = &world->player;
    FOR_ROWS (row, player)
        player->likeness[row] = name_likeness(table_text(&player->rows, player->name[row]));
    letterbox_collect(roster);
    return true;
}

void roster_close(Roster *roster)
{
    access_changes_free(&roster->changes);
    free(roster->letterbox);
}

bool roster_save(Roster *roster, Error *error)
{
    letterbox_collect(roster);
    if (!town_save(roster->town, error))
        return false;
    access_changes_free(&roster->changes);
    journal_trim_access(roster->town->journal, roster->town->world);
    letterbox_clear(roster);
    return true;
}

void roster_note(Roster *roster, const Table *table, Row row)
{
    access_change_note(&roster->changes, roster->town->world, table, table->id[row]);
}

void roster_remove(Roster *roster, Table *table, Row row)
{
    Id id = table->id[row];
    table_remove(table, row);
    access_change_note(&roster->changes, roster->town->world, table, id);
}

Controls roster_controls(const Roster *roster)
{
    const SettingTable *setting = &roster->town->world->setting;
    return (Controls){.ticks_per_s = setting->ticks_per_s[0], .paused = setting->paused[0]};
}

void roster_keep_controls(Roster *roster, const Controls *controls)
{
    SettingTable *setting = &roster->town->world->setting;
    if (setting->ticks_per_s[0] == controls->ticks_per_s && setting->paused[0] == controls->paused)
        return;
    setting->ticks_per_s[0] = controls->ticks_per_s;
    setting->paused[0] = controls->paused;
    roster_note(roster, &setting->rows, 0);
}

Token roster_town_id(const Roster *roster)
{
    const IdentityTable *identity = &roster->town->world->identity;
    Token id;
    sodium_bin2hex(id.text, sizeof id.text, identity->town_id[0], sizeof *identity->town_id);
    return id;
}

const char *roster_address(const Roster *roster)
{
    const IdentityTable *identity = &roster->town->world->identity;
    return table_text(&identity->rows, identity->address[0]);
}

void roster_set_address(Roster *roster, const char *address)
{
    IdentityTable *identity = &roster->town->world->identity;
    identity->address[0] = table_store_text(&identity->rows, address);
    roster_note(roster, &identity->rows, 0);
}

Id roster_add_link(Roster *roster, const Invitation *invitation)
{
    TokenTable *token = &roster->town->world->token;
    char note[256];
    text_clean(note, sizeof note, invitation->note);
    Row row = table_add(&token->rows);
    memcpy(token->hash[row], invitation->hash.bytes, sizeof invitation->hash);
    token->role[row] = (uint8_t)invitation->role;
    token->note[row] = table_store_text(&token->rows, note);
    token->created_unix_s[row] = time(NULL);
    token->expires_unix_s[row] = invitation->expires_unix_s;
    token->player[row] = invitation->player;
    roster_note(roster, &token->rows, row);
    return token->rows.id[row];
}

Row roster_count_links(const Roster *roster, Id player)
{
    const TokenTable *token = &roster->town->world->token;
    Row count = 0;
    FOR_ROWS (row, token)
        count += token->player[row] == player;
    return count;
}

Row roster_find_link(const Roster *roster, const SecretHash *hash)
{
    const TokenTable *token = &roster->town->world->token;
    FOR_ROWS (row, token) {
        if (secret_matches(hash, token->hash[row]))
            return row;
    }
    return NO_ROW;
}

Row roster_find_player(const Roster *roster, const char *name)
{
    const PlayerTable *player = &roster->town->world->player;
    uint64_t likeness = name_likeness(name);
    FOR_ROWS (row, player) {
        if (player->likeness[row] == likeness)
            return row;
    }
    return NO_ROW;
}

bool link_is_live(const World *world, Row link)
{
    int64_t expires_unix_s = world->token.expires_unix_s[link];
    bool orphaned = world->token.player[link] && link_owner(world, link) == NO_ROW;
    return !world->token.revoked[link] && !orphaned &&
           (!expires_unix_s || time(NULL) < expires_unix_s);
}

Row link_owner(const World *world, Row link)
{
    return table_find(&world->player.rows, (Id)world->token.player[link]);
}

bool player_is_claimed(const World *world, Row player)
{
    return !sodium_is_zero(world->player.hash[player], sizeof(SecretHash));
}

LinkText link_text(const char *address, const Token *token)
{
    LinkText link;
    snprintf(link.text, sizeof link.text, "%.240s/#token=%s", *address ? address : DEFAULT_ADDRESS,
             token->text);
    return link;
}

bool expiry_parse(const char *text, int64_t *expires_unix_s, Error *error)
{
    static const struct {
        const char *word;
        double seconds;
    } units[] = {{"seconds", 1}, {"minutes", 60}, {"hours", 3600}, {"days", 86400}};
    *expires_unix_s = 0;
    if (strcasecmp(text, "never") == 0)
        return true;
    char *unit;
    double count = strtod(text, &unit);
    unit += strspn(unit, " ");
    for (size_t i = 0; *unit && i < COUNT_OF(units); i++) {
        double life_s = count * units[i].seconds;
        if (strncasecmp(unit, units[i].word, strlen(unit)) == 0 && life_s >= 1 &&
            life_s <= LONGEST_LIFE_S) {
            *expires_unix_s = time(NULL) + (int64_t)life_s;
            return true;
        }
    }
    return error_set(
        error, "'%.20s' is neither never nor a time from 1s to 3650d, such as 30m or 12h", text);
}
