#include "host/admission.h"
#include <sodium.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum {
    KEY_MIN_BYTES = 16,
    KEY_MAX_BYTES = 128,
    NAMES_MAX = 20000,
};

Token admission_issue(World *world, Role role)
{
    Token token = token_new();
    Row row = table_add(&world->token.rows);
    memcpy(world->token.hash[row], secret_hash(token.text).bytes, sizeof(SecretHash));
    world->token.role[row] = (uint8_t)role;
    world->token.created_unix_s[row] = time(NULL);
    return token;
}

Passes admission_passes(const World *world)
{
    Passes passes = {0};
    FOR_ROWS (row, &world->token) {
        Pass pass = {.role = world->token.role[row]};
        memcpy(pass.hash.bytes, world->token.hash[row], sizeof pass.hash);
        vec_push(&passes, pass);
    }
    return passes;
}

Token admission_town_id(World *world)
{
    IdentityTable *identity = &world->identity;
    if (identity->rows.count == 0) {
        Row row = table_add(&identity->rows);
        randombytes_buf(identity->town_id[row], sizeof *identity->town_id);
    }
    Token id;
    sodium_bin2hex(id.text, sizeof id.text, identity->town_id[0], sizeof *identity->town_id);
    return id;
}

static bool tidy_name(const char *wanted, char *name, Error *error)
{
    char *copy = text_format("%s", wanted);
    const char *trimmed = text_trim(copy);
    long length = text_length(trimmed, strlen(trimmed));
    text_clean(name, PLAYER_NAME_SIZE, trimmed);
    bool plain = strcmp(name, trimmed) == 0;
    free(copy);
    if (length < 1 || length > PLAYER_NAME_MAX_LENGTH)
        return error_set(error, "a name must have 1 to %d characters", PLAYER_NAME_MAX_LENGTH);
    return plain || error_set(error, "a name cannot hold control characters");
}

bool admission_claim(World *world, Role role, const char *wanted, const char *key, char *name,
                     Error *error)
{
    if (!tidy_name(wanted, name, error))
        return false;
    if (strlen(key) < KEY_MIN_BYTES || strlen(key) > KEY_MAX_BYTES)
        return error_set(error, "the key must have %d to %d bytes", KEY_MIN_BYTES, KEY_MAX_BYTES);

    PlayerTable *player = &world->player;
    SecretHash hash = secret_hash(key);
    FOR_ROWS (row, player) {
        if (strcmp(table_text(&player->rows, player->name[row]), name) == 0)
            return role == ROLE_HOST || secret_matches(&hash, player->hash[row]) ||
                   error_set(error, "the name %s is taken in this town; choose another", name);
    }
    if (role != ROLE_HOST && strcasecmp(name, HOST_NAME) == 0)
        return error_set(error, "the name %s is for the host; choose another", name);
    if (player->rows.count >= NAMES_MAX)
        return role == ROLE_HOST ||
               error_set(error, "this town has reached its limit of %d names", NAMES_MAX);

    Row row = table_add(&player->rows);
    player->name[row] = table_store_text(&player->rows, name);
    memcpy(player->hash[row], hash.bytes, sizeof hash);
    return true;
}
