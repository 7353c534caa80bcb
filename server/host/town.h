/* server/host/town.h
 *
 * A save that is open, with its world as of the last acknowledged command.
 */
#pragma once
#include "store/journal.h"

typedef struct {
    Save *save;
    Journal *journal; /* NULL when only reading. */
    World *world;
    bool unsaved; /* The journal may hold commands that the save does not. */
} Town;

/* Loads the snapshot and repeats the journal's commands. A journal that does not fit is reported
 * and, when writing, set aside. */
bool town_open(Town *town, const char *path, SaveMode mode, Progress *progress, Error *error);
/* Writes a snapshot on this thread. */
bool town_save(Town *town, Error *error);
/* Reports an outside change that a snapshot found, and lets go of the history that it wrote. */
void town_note_written(Town *town, Written *written);
void town_close(Town *town);

/* Repeats logged commands on a world, ticking it up to each. */
typedef struct {
    World *world;
    struct Sim *sim;
    Progress *progress;
    int64_t last_tick; /* For the progress; 0 if it is not known. */
} Playback;

void playback_tick_to(Playback *playback, int64_t tick);
CommandReader playback_command;
