/* A line's frequencies, fare, priority at signals, name and colour. */
#include "command/firms.h"
#include "command/lines.h"
#include "common/colour.h"
#include "sim/transit/frequencies.h"
#include <string.h>

static uint32_t vehicles_for(const World *world, Row line, const SetFrequencyCommand *command)
{
    Row courses[COURSE_DIRECTIONS];
    uint32_t vehicles = 0;
    line_main_courses(world, line, courses);
    for (int direction = 0; direction < COURSE_DIRECTIONS; direction++) {
        if (courses[direction] != NO_ROW)
            vehicles += vehicles_needed(
                world, world->course_stop.leave_s[course_last_call(world, courses[direction])],
                (uint32_t)command->every_min * 60);
    }
    return vehicles;
}

bool check_set_frequency(const World *world, const SetFrequencyCommand *command, Outcome *outcome)
{
    Row line;
    if (!line_check_owner(world, command->line, outcome, &line))
        return false;
    char *often = command->every_min ? text_format("runs every %d min", (int)command->every_min)
                                     : text_format("does not run");
    outcome_accept(outcome, "%.150s %s from %02d:00 to %02d:00", text_of(world, line, name, line),
                   often, (int)command->from_hour, (int)command->until_hour);
    free(often);
    return line_check_vehicles(world, line, vehicles_for(world, line, command), outcome);
}

void apply_set_frequency(const Scene *scene, const SetFrequencyCommand *command)
{
    World *world = scene->world;
    Row line = line_to_change(scene, command->line);
    line_buy_vehicles(world, line, vehicles_for(world, line, command));
    line_set_frequency(world, line, period_of_hours(command->from_hour, command->until_hour),
                       (uint32_t)command->every_min * 60);
}

static uint32_t fare_cents(const SetFareCommand *command)
{
    return (uint32_t)round(command->fare * 100);
}

bool check_set_fare(const World *world, const SetFareCommand *command, Outcome *outcome)
{
    Row line;
    if (!line_check_owner(world, command->line, outcome, &line) ||
        !needs_money(world, "everyone rides for nothing", outcome))
        return false;
    if (command->fare > world->rules->lines.highest_fare)
        return error_set(&outcome->error, "no fare may be over %s",
                         sum_text(100 * world->rules->lines.highest_fare).text);
    return (fare_cents(command) == world->line.fare_cents[line] ? outcome_unchanged
                                                                : outcome_accept)(
        outcome, "a ride on %.150s costs %s", text_of(world, line, name, line),
        sum_text(fare_cents(command)).text);
}

void apply_set_fare(const Scene *scene, const SetFareCommand *command)
{
    scene->world->line.fare_cents[line_to_change(scene, command->line)] = fare_cents(command);
}

bool check_set_signal_priority(const World *world, const SetSignalPriorityCommand *command,
                               Outcome *outcome)
{
    Row line;
    if (!line_check_owner(world, command->line, outcome, &line))
        return false;
    const char *name = text_of(world, line, name, line);
    if (!line_is_on_streets(world, line))
        return error_set(&outcome->error, "%.150s does not run in the street", name);
    if (command->on)
        outcome->cost.labour_days =
            most(world->line.vehicles[line], 1) * world->rules->price.signs_labour_days;
    return (command->on == world->line.signal_priority[line] ? outcome_unchanged : outcome_accept)(
        outcome, "%.150s has %spriority at signals", name, command->on ? "" : "no ");
}

void apply_set_signal_priority(const Scene *scene, const SetSignalPriorityCommand *command)
{
    scene->world->line.signal_priority[line_to_change(scene, command->line)] = command->on;
}

bool check_rename_line(const World *world, const RenameLineCommand *command, Outcome *outcome)
{
    Row line;
    if (!line_check_owner(world, command->line, outcome, &line))
        return false;
    uint32_t colour = *command->colour ? colour_parse(command->colour) : world->line.colour[line];
    if (*command->colour && !colour)
        return error_set(&outcome->error, "'%s' is not a colour, such as #1f77b4 or green",
                         command->colour);
    char clean[sizeof command->name];
    text_clean(clean, sizeof clean, command->name);
    const char *old = text_of(world, line, name, line), *name = text_trim(clean);
    if (*name && strcmp(name, old) != 0)
        return outcome_accept(outcome, "%.150s becomes %.150s", old, name);
    return colour == world->line.colour[line]
               ? outcome_unchanged(outcome, "%.150s keeps its name and colour", old)
               : outcome_accept(outcome, "a new colour for %.150s", old);
}

void apply_rename_line(const Scene *scene, const RenameLineCommand *command)
{
    LineTable *line = &scene->world->line;
    Row row = line_to_change(scene, command->line);
    char clean[sizeof command->name];
    text_clean(clean, sizeof clean, command->name);
    const char *name = text_trim(clean);
    if (*name)
        line->name[row] = table_store_text(&line->rows, name);
    if (*command->colour)
        line->colour[row] = colour_parse(command->colour);
    transit_note_change(scene->world);
}
