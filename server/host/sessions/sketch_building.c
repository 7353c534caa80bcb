#include "host/sessions/sketch_building.h"
#include "common/stopwatch.h"
#include "host/access/named_player.h"
#include "lab/time/sketch.h"

/* Trials of sketches take at most this share of the time, with this much of it drawn in advance. */
#define TRIALS_SHARE 0.05
#define TRIALS_AHEAD_S 10.0

/* Other commands, such as chat, have limits of their own that a sketch would get round. */
static bool admit_commands(const Server *server, Player player, Sketch *sketch, Error *error)
{
    FOR_EACH (command, sketch) {
        if (player.role != ROLE_HOST && !command_has(command, CMD_DEED))
            return error_set(error, "%s cannot be part of a sketch; give it by itself",
                             command_info(command->kind)->name);
        if (!named_player_resolve(&server->access, command, error))
            return false;
    }
    return true;
}

/* A trial copies the town while it stands still, which takes a second for a city. */
static bool would_pass(Server *server, Player player, const Sketch *sketch, Error *error)
{
    double now_s = stopwatch_s(), wait_s = server->trials_owed_s - now_s - TRIALS_AHEAD_S;
    if (wait_s > 0 && player.role != ROLE_HOST)
        return error_set(error, "the server has tried too many sketches; try again in %.0f s",
                         ceil(wait_s));
    double began_s = stopwatch_thread_s();
    World *copy = sketch_try(sketch, server->town->world, false, player, error);
    bool ok = copy != NULL;
    world_free(copy);
    server->trials_owed_s =
        most(server->trials_owed_s, now_s) + (stopwatch_thread_s() - began_s) / TRIALS_SHARE;
    return ok;
}

bool sketch_build(Server *server, Player player, const char *text, bool preview, Text *summary,
                  Error *error)
{
    World *world = server->town->world;
    Sketch sketch;
    bool ok = sketch_parse(&sketch, text, error) &&
              admit_commands(server, player, &sketch, error) &&
              (preview || sketch.count == 1 || would_pass(server, player, &sketch, error) ||
               error_context(error, "nothing is built"));
    for (size_t i = 0; ok && i < (preview ? 1 : sketch.count); i++) {
        Outcome outcome;
        ok = preview ? command_check(world, player, &sketch.items[i], &outcome)
                     : command_run(world, &server->controls, player, &sketch.items[i], &outcome);
        if (!ok)
            *error = outcome.error;
        else if (sketch.count == 1)
            text_append(summary, "%s", outcome.summary);
    }
    if (ok && !preview && sketch.count > 1)
        text_append(summary, "all %zu changes are made", sketch.count);
    vec_free(&sketch);
    return ok;
}
