/* Commands that leave the town's state as it is. */
#include "command/handlers.h"

ALWAYS_ALLOWED(chat, Chat)
ALWAYS_ALLOWED(save, Save)

void apply_chat(const Scene *scene, const ChatCommand *command)
{
    ChatTable *chat = &scene->world->chat;
    Row row = table_add(&chat->rows);
    chat->tick[row] = world_tick(scene->world);
    chat->player[row] = table_store_text(&chat->rows, scene->player.name);
    chat->text[row] = table_store_text(&chat->rows, command->text);
}

static void set_paused(Controls *controls, bool paused)
{
    controls->paused = paused;
    controls->advancing = false;
}

bool check_set_speed(const World *world, const SetSpeedCommand *command, Outcome *outcome)
{
    if (command->ticks_per_s == 0)
        return check_pause(world, NULL, outcome);
    return outcome_accept(outcome, "a speed of %g×", (double)command->ticks_per_s * TICK_S);
}

void apply_set_speed(const Scene *scene, const SetSpeedCommand *command)
{
    set_paused(scene->controls, command->ticks_per_s == 0);
    if (command->ticks_per_s)
        scene->controls->ticks_per_s = command->ticks_per_s;
}

bool check_pause(const World *world, const PauseCommand *command, Outcome *outcome)
{
    (void)world, (void)command;
    return outcome_accept(outcome, "the clock stopped");
}

void apply_pause(const Scene *scene, const PauseCommand *command)
{
    (void)command;
    set_paused(scene->controls, true);
}

bool check_resume(const World *world, const ResumeCommand *command, Outcome *outcome)
{
    (void)world, (void)command;
    return outcome_accept(outcome, "the clock running");
}

void apply_resume(const Scene *scene, const ResumeCommand *command)
{
    (void)command;
    set_paused(scene->controls, false);
}

static int64_t stop_tick_of(const World *world, const AdvanceCommand *command)
{
    int64_t day_ticks = world->world.day_ticks[0], midnight = tick_today(world, 0);
    int64_t ticks = command->days ? command->days * day_ticks : world->world.day_tick[0];
    if (command->hours)
        ticks = ((ticks * 24 / day_ticks + command->hours) * day_ticks + 23) / 24;
    return midnight + ticks + command->ticks;
}

bool check_advance(const World *world, const AdvanceCommand *command, Outcome *outcome)
{
    return outcome_accept(outcome, "a run to tick %lld, then the clock stopped",
                          (long long)stop_tick_of(world, command));
}

void apply_advance(const Scene *scene, const AdvanceCommand *command)
{
    scene->controls->paused = scene->controls->advancing = true;
    scene->controls->stop_tick = stop_tick_of(scene->world, command);
}

void apply_save(const Scene *scene, const SaveCommand *command)
{
    (void)command;
    scene->controls->save_wanted = true;
}
