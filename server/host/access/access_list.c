#include "host/access/access_list.h"
#include "host/access/names.h"
#include "host/access/pending_invites.h"
#include "store/database.h"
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

void player_dismiss(World *world, Row player, const char *host)
{
    Command dismiss = {.kind = COMMAND_dismiss, .as.dismiss.firm = true};
    text_clean(dismiss.as.dismiss.name, sizeof dismiss.as.dismiss.name,
               table_text(&world->player.rows, world->player.name[player]));
    command_run(world, &(Controls){0}, (Player){host, ROLE_HOST}, &dismiss, &(Outcome){0});
}

bool access_list_open(AccessList *access, Town *town, Error *error)
{
    *access =
        (AccessList){.town = town,
                     .pending_invites = name_beside(save_path(town->save), PENDING_INVITES_SUFFIX)};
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
    pending_invites_collect(access);
    /* A ban frees the district, but one from format 1 or from an edit by hand has not. */
    FOR_ROWS (row, player) {
        if (town->journal && player->banned[row])
            player_dismiss(world, row, HOST_NAME);
    }
    return true;
}

void access_list_close(AccessList *access)
{
    access_changes_free(&access->changes);
    free(access->pending_invites);
}

bool access_list_save(AccessList *access, Error *error)
{
    pending_invites_collect(access);
    if (!town_save(access->town, error))
        return false;
    access_changes_free(&access->changes);
    journal_trim_access(access->town->journal, access->town->world);
    pending_invites_clear(access);
    return true;
}

void access_list_note(AccessList *access, const Table *table, Row row)
{
    access_change_note(&access->changes, access->town->world, table, table->id[row]);
}

void access_list_remove(AccessList *access, Table *table, Row row)
{
    Id id = table->id[row];
    table_remove(table, row);
    access_change_note(&access->changes, access->town->world, table, id);
}

Controls access_list_controls(const AccessList *access)
{
    const SettingTable *setting = &access->town->world->setting;
    return (Controls){.ticks_per_s = setting->ticks_per_s[0], .paused = setting->paused[0]};
}

void access_list_keep_controls(AccessList *access, const Controls *controls)
{
    SettingTable *setting = &access->town->world->setting;
    if (setting->ticks_per_s[0] == controls->ticks_per_s && setting->paused[0] == controls->paused)
        return;
    setting->ticks_per_s[0] = controls->ticks_per_s;
    setting->paused[0] = controls->paused;
    access_list_note(access, &setting->rows, 0);
}

Token access_list_town_id(const AccessList *access)
{
    const IdentityTable *identity = &access->town->world->identity;
    Token id;
    sodium_bin2hex(id.text, sizeof id.text, identity->town_id[0], sizeof *identity->town_id);
    return id;
}

const char *access_list_address(const AccessList *access)
{
    const IdentityTable *identity = &access->town->world->identity;
    return table_text(&identity->rows, identity->address[0]);
}

void access_list_set_address(AccessList *access, const char *address)
{
    IdentityTable *identity = &access->town->world->identity;
    identity->address[0] = table_store_text(&identity->rows, address);
    access_list_note(access, &identity->rows, 0);
}

Id access_list_add_link(AccessList *access, const Invitation *invitation)
{
    TokenTable *token = &access->town->world->token;
    char note[256];
    text_clean(note, sizeof note, invitation->note);
    Row row = table_add(&token->rows);
    memcpy(token->hash[row], invitation->hash.bytes, sizeof invitation->hash);
    token->role[row] = (uint8_t)invitation->role;
    token->note[row] = table_store_text(&token->rows, note);
    token->created_unix_s[row] = time(NULL);
    token->expires_unix_s[row] = invitation->expires_unix_s;
    token->player[row] = invitation->player;
    access_list_note(access, &token->rows, row);
    return token->rows.id[row];
}

Row access_list_count_links(const AccessList *access, Id player)
{
    const TokenTable *token = &access->town->world->token;
    Row count = 0;
    FOR_ROWS (row, token)
        count += token->player[row] == player;
    return count;
}

Row access_list_find_link(const AccessList *access, const SecretHash *hash)
{
    const TokenTable *token = &access->town->world->token;
    FOR_ROWS (row, token) {
        if (secret_matches(hash, token->hash[row]))
            return row;
    }
    return NO_ROW;
}

Row access_list_find_player(const AccessList *access, const char *name)
{
    const PlayerTable *player = &access->town->world->player;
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
