#include "host/sessions/sketch_building.h"
#include "host/access/named_player.h"
#include "lab/time/sketch.h"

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

static bool would_pass(const World *world, Player player, const Sketch *sketch, Error *error)
{
    World *copy = sketch_try(sketch, world, false, player, error);
    bool ok = copy != NULL;
    world_free(copy);
    return ok;
}

bool sketch_build(Server *server, Player player, const char *text, bool preview, Text *summary,
                  Error *error)
{
    World *world = server->town->world;
    Sketch sketch;
    bool ok = sketch_parse(&sketch, text, error) &&
              admit_commands(server, player, &sketch, error) &&
              (preview || sketch.count == 1 || would_pass(world, player, &sketch, error) ||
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
