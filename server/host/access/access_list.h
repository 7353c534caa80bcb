/* server/host/access/access_list.h
 *
 * The access tables of an open town: its links, players and settings. Whoever
 * changes a row notes it, and the notes go to the journal, or are dropped once a snapshot has the
 * rows.
 */
#pragma once
#include "command/command.h"
#include "net/access.h"
#include "run/town.h"

typedef struct {
    Town *town;
    AccessChanges changes;
    char *pending_invites; /* The path of SAVE.links. */
    size_t letters_read;
} AccessList;

/* Recovers what the journal has of the tables, and gives a new town its id. Close the access list
 * whether or not this succeeds. */
bool access_list_open(AccessList *access, Town *town, Error *error);
void access_list_close(AccessList *access);
/* Writes a snapshot on this thread. */
bool access_list_save(AccessList *access, Error *error);
void access_list_note(AccessList *access, const Table *table, Row row);
void access_list_remove(AccessList *access, Table *table, Row row);

/* The speed and the pause, as the town was left. */
Controls access_list_controls(const AccessList *access);
void access_list_keep_controls(AccessList *access, const Controls *controls);

/* In hex. */
Token access_list_town_id(const AccessList *access);
const char *access_list_address(const AccessList *access);
void access_list_set_address(AccessList *access, const char *address);

typedef struct {
    SecretHash hash;
    Role role;
    int64_t expires_unix_s; /* 0 is never. */
    const char *note;
    Id player; /* Of a personal link. */
} Invitation;

typedef struct {
    char text[288];
} LinkText;

Id access_list_add_link(AccessList *access, const Invitation *invitation);
/* A player's personal links, or for 0 those that are not personal. */
Row access_list_count_links(const AccessList *access, Id player);
/* Each gives NO_ROW if there is none. A name finds its look-alike. */
Row access_list_find_link(const AccessList *access, const SecretHash *hash);
Row access_list_find_player(const AccessList *access, const char *name);
/* Whether it is neither revoked nor expired. */
bool link_is_live(const World *world, Row link);
/* Whose personal link it is, or NO_ROW. */
Row link_owner(const World *world, Row link);
bool player_is_claimed(const World *world, Row player);

/* An empty address stands for the default one. */
LinkText link_text(const char *address, const Token *token);
/* Reads "never", or a time from now such as "30m". */
bool expiry_parse(const char *text, int64_t *expires_unix_s, Error *error);

/* Takes away a player's district and firm, if they have them, by a logged command of this host's.
 */
void player_dismiss(World *world, Row player, const char *host);
