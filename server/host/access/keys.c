#include "host/access/keys.h"
#include "base/map.h"
#include <string.h>
#include <time.h>

enum {
    ADDED_KEYS_MAX = 20 /* For each name. One more replaces the longest unused. */
};

static Row find_added(const World *world, const SecretHash *key, Row player)
{
    const PlayerKeyTable *added = &world->player_key;
    FOR_ROWS (row, added) {
        if (added->player[row] == world->player.rows.id[player] &&
            secret_matches(key, added->hash[row]))
            return row;
    }
    return NO_ROW;
}

bool key_opens(const World *world, const SecretHash *key, Row player)
{
    return secret_matches(key, world->player.hash[player]) ||
           find_added(world, key, player) != NO_ROW;
}

PlayerRows key_names(const World *world, const SecretHash *key)
{
    PlayerRows names = {0};
    FOR_ROWS (row, &world->player) {
        if (secret_matches(key, world->player.hash[row]))
            vec_push(&names, row);
    }
    FOR_ROWS (row, &world->player_key) {
        Row player = table_find(&world->player.rows, (Id)world->player_key.player[row]);
        if (player != NO_ROW && secret_matches(key, world->player_key.hash[row]))
            vec_push(&names, player);
    }
    return names;
}

static void add_names_of(const World *world, const uint8_t *hash, PlayerRows *aliases, Map *listed)
{
    SecretHash key;
    memcpy(key.bytes, hash, sizeof key.bytes);
    PlayerRows names = key_names(world, &key);
    FOR_EACH (name, &names) {
        if (!map_get(listed, *name))
            vec_push(aliases, *name);
        map_set(listed, *name, 1);
    }
    vec_free(&names);
}

PlayerRows key_aliases(const World *world, Row player)
{
    PlayerRows aliases = {0};
    Map listed = {0};
    vec_push(&aliases, player);
    map_set(&listed, player, 1);
    if (player_is_claimed(world, player))
        add_names_of(world, world->player.hash[player], &aliases, &listed);
    FOR_ROWS (row, &world->player_key) {
        if (world->player_key.player[row] == world->player.rows.id[player])
            add_names_of(world, world->player_key.hash[row], &aliases, &listed);
    }
    map_free(&listed);
    return aliases;
}

static Row place_for_key(PlayerKeyTable *added, Id player)
{
    Row stalest = NO_ROW;
    int count = 0;
    FOR_ROWS (row, added) {
        if (added->player[row] != player)
            continue;
        if (count++ == 0 || added->seen_unix_s[row] < added->seen_unix_s[stalest])
            stalest = row;
    }
    return count < ADDED_KEYS_MAX ? table_add(&added->rows) : stalest;
}

void key_use(AccessList *access, const SecretHash *key, Row player)
{
    World *world = access->town->world;
    if (!player_is_claimed(world, player)) {
        memcpy(world->player.hash[player], key->bytes, sizeof key->bytes);
        access_list_note(access, &world->player.rows, player);
    }
    if (secret_matches(key, world->player.hash[player]))
        return;
    PlayerKeyTable *added = &world->player_key;
    Row known = find_added(world, key, player);
    Row row = known != NO_ROW ? known : place_for_key(added, world->player.rows.id[player]);
    added->player[row] = world->player.rows.id[player];
    memcpy(added->hash[row], key->bytes, sizeof key->bytes);
    added->seen_unix_s[row] = time(NULL);
    if (known == NO_ROW)
        access_list_note(access, &added->rows, row);
}

void key_forget_all(AccessList *access, Row player)
{
    World *world = access->town->world;
    memset(world->player.hash[player], 0, sizeof world->player.hash[player]);
    FOR_ROWS (row, &world->player_key) {
        if (world->player_key.player[row] == world->player.rows.id[player])
            access_list_remove(access, &world->player_key.rows, row);
    }
}
