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

bool check_set_speed(const World *world, const SetSpeedCommand *command, Outcome *outcome)
{
    if (command->ticks_per_s == 0)
        return check_pause(world, NULL, outcome);
    return outcome_accept(outcome, "a speed of %g×", (double)command->ticks_per_s * TICK_S);
}

void apply_set_speed(const Scene *scene, const SetSpeedCommand *command)
{
    scene->controls->paused = command->ticks_per_s == 0;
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
    scene->controls->paused = true;
}

bool check_resume(const World *world, const ResumeCommand *command, Outcome *outcome)
{
    (void)world, (void)command;
    return outcome_accept(outcome, "the clock running");
}

void apply_resume(const Scene *scene, const ResumeCommand *command)
{
    (void)command;
    scene->controls->paused = false;
}

void apply_save(const Scene *scene, const SaveCommand *command)
{
    (void)command;
    scene->controls->save_wanted = true;
}
