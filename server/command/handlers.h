/* server/command/handlers.h
 *
 * The two functions behind each TOWN_COMMAND of protocol/commands.def. Private to command/.
 */
#pragma once
#include "command/outcome.h"

typedef struct {
    World *world;
    Controls *controls;
    Player player;
    Outcome *outcome;                  /* Of the check. A command may reword its summary. */
    Row district;                      /* Of a deed: the district that pays, */
    Id deed;                           /* and its own id. */
    const struct Selection *selection; /* The links that it acts on, or NULL. */
} Scene;

#define TOWN_COMMAND(name, Type, ...)                                                              \
    bool check_##name(const World *world, const Type##Command *command, Outcome *outcome);         \
    void apply_##name(const Scene *scene, const Type##Command *command);
#include "protocol/commands.def"

/* Its own check alone, without roles, authority or prices. */
bool command_check_terms(const World *world, const Command *command, Outcome *outcome);
/* For a command that has passed its check. */
void command_apply(const Scene *scene, const Command *command);

/* For a command that its declared limits and role check in full. */
#define ALWAYS_ALLOWED(name, Type)                                                                 \
    bool check_##name(const World *world, const Type##Command *command, Outcome *outcome)          \
    {                                                                                              \
        (void)world, (void)command, (void)outcome;                                                 \
        return true;                                                                               \
    }

/* Each finds what a player named, or refuses. */
bool find_row(const Table *table, int64_t id, Row *row, Error *error);
bool find_style(const World *world, const char *name, Id *style, Error *error);
