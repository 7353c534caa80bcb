/* Outside programs' agents. An agent is named within its owner's, so nobody can name another's. */
#include "command/handlers.h"
#include "sim/air/register.h"
#include <string.h>

#define VELOCITY(command) ((Vector){(command)->vx, (command)->vy, (command)->vz})
#define START(command) ((Vector){(command)->x, (command)->y, (command)->z})

static bool is_plain(const char *text)
{
    char clean[sizeof((FlyCommand *)0)->name];
    text_clean(clean, sizeof clean, text);
    return strcmp(clean, text) == 0;
}

static bool can_launch(const World *world, Callsign callsign, Error *error)
{
    const AirRules *rules = &world->rules->air;
    bool relayed = callsign.pilot == PILOT_RELAY;
    int32_t limit = relayed ? rules->agents_per_arena : rules->agents_per_player;
    if (!is_plain(callsign.name) || !is_plain(callsign.owner))
        return error_set(error, "a name cannot hold control characters");
    if (agents_owned(world, callsign.pilot, callsign.owner) >= (uint32_t)limit)
        return error_set(error, "%s may fly at most %d agents; remove one first",
                         relayed ? "an arena" : "a player", limit);
    if (world->air.agent_ids.count >= (size_t)rules->outside_agents)
        return error_set(error, "the airspace has its limit of %d agents", rules->outside_agents);
    if (world->encounter.rows.count >= (Row)rules->encounters)
        return error_set(error, "the airspace has its limit of %d encounters ahead",
                         rules->encounters);
    return !map_get(&world->air.agent_ids, agent_key(callsign)) ||
           error_set(error, "that name cannot be told from another; choose a different one");
}

static bool check_flight(const World *world, Callsign callsign, Vector velocity, Outcome *outcome)
{
    if (vector_length(velocity) > world->rules->air.top_m_per_s)
        return error_set(&outcome->error, "%g m/s is over the limit of %g m/s",
                         vector_length(velocity), world->rules->air.top_m_per_s);
    Row row = agent_find(world, callsign);
    if (row == NO_ROW)
        return can_launch(world, callsign, &outcome->error) &&
               outcome_accept(outcome, "new agent %u", world->agent.rows.next_id);
    Vector at = agent_position(world, row);
    return outcome_accept(outcome, "agent %u, at %.2f,%.2f,%.2f", world->agent.rows.id[row], at.x,
                          at.y, at.z);
}

static void apply_flight(World *world, Callsign callsign, Vector start, Vector velocity)
{
    Row row = agent_find(world, callsign);
    if (row == NO_ROW)
        agent_launch(world, callsign, start, velocity);
    else
        agent_steer(world, row, velocity);
}

static bool check_removal(const World *world, Callsign callsign, Outcome *outcome)
{
    Row row = agent_find(world, callsign);
    if (row == NO_ROW)
        return error_set(&outcome->error, "%s has no agent called '%s'", callsign.owner,
                         callsign.name);
    return outcome_accept(outcome, "agent %u", world->agent.rows.id[row]);
}

bool check_fly(const World *world, const FlyCommand *command, Outcome *outcome)
{
    return check_flight(world, (Callsign){PILOT_PLAYER, outcome->player, command->name},
                        VELOCITY(command), outcome);
}

void apply_fly(const Scene *scene, const FlyCommand *command)
{
    apply_flight(scene->world, (Callsign){PILOT_PLAYER, scene->player.name, command->name},
                 START(command), VELOCITY(command));
}

bool check_remove_agent(const World *world, const RemoveAgentCommand *command, Outcome *outcome)
{
    return check_removal(world, (Callsign){PILOT_PLAYER, outcome->player, command->name}, outcome);
}

void apply_remove_agent(const Scene *scene, const RemoveAgentCommand *command)
{
    Callsign callsign = {PILOT_PLAYER, scene->player.name, command->name};
    agent_remove(scene->world, agent_find(scene->world, callsign));
}

bool check_relay_fly(const World *world, const RelayFlyCommand *command, Outcome *outcome)
{
    return check_flight(world, (Callsign){PILOT_RELAY, command->arena, command->name},
                        VELOCITY(command), outcome);
}

void apply_relay_fly(const Scene *scene, const RelayFlyCommand *command)
{
    apply_flight(scene->world, (Callsign){PILOT_RELAY, command->arena, command->name},
                 START(command), VELOCITY(command));
}

bool check_relay_remove(const World *world, const RelayRemoveCommand *command, Outcome *outcome)
{
    return check_removal(world, (Callsign){PILOT_RELAY, command->arena, command->name}, outcome);
}

void apply_relay_remove(const Scene *scene, const RelayRemoveCommand *command)
{
    Callsign callsign = {PILOT_RELAY, command->arena, command->name};
    agent_remove(scene->world, agent_find(scene->world, callsign));
}
