/* server/host/roster.h
 *
 * The access tables of an open town: its links, players and settings. Whoever
 * changes a row notes it, and the notes go to the journal, or are dropped once a snapshot has the
 * rows.
 */
#pragma once
#include "host/town.h"
#include "net/access.h"

typedef struct {
    Town *town;
    AccessChanges changes;
    char *letterbox; /* The path of SAVE.links. */
    size_t letters_read;
} Roster;

/* Recovers what the journal has of the tables, and gives a new town its id. Close the roster
 * whether or not this succeeds. */
bool roster_open(Roster *roster, Town *town, Error *error);
void roster_close(Roster *roster);
/* Writes a snapshot on this thread. */
bool roster_save(Roster *roster, Error *error);
void roster_note(Roster *roster, const Table *table, Row row);
void roster_remove(Roster *roster, Table *table, Row row);

/* The speed and the pause, as the town was left. */
Controls roster_controls(const Roster *roster);
void roster_keep_controls(Roster *roster, const Controls *controls);

/* In hex. */
Token roster_town_id(const Roster *roster);
const char *roster_address(const Roster *roster);
void roster_set_address(Roster *roster, const char *address);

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

Id roster_add_link(Roster *roster, const Invitation *invitation);
/* A player's personal links, or for 0 those that are not personal. */
Row roster_count_links(const Roster *roster, Id player);
/* Each gives NO_ROW if there is none. A name finds its look-alike. */
Row roster_find_link(const Roster *roster, const SecretHash *hash);
Row roster_find_player(const Roster *roster, const char *name);
/* Whether it is neither revoked nor expired. */
bool link_is_live(const World *world, Row link);
/* Whose personal link it is, or NO_ROW. */
Row link_owner(const World *world, Row link);
bool player_is_claimed(const World *world, Row player);

/* An empty address stands for the default one. */
LinkText link_text(const char *address, const Token *token);
/* Reads "never", or a time from now such as "30m". */
bool expiry_parse(const char *text, int64_t *expires_unix_s, Error *error);
