/* A scenario's progress. Whether a cue is due is decided outside, so that a replay needs no SQL. */
#include "command/handlers.h"
#include "world/society.h"

bool check_cue(const World *world, const CueCommand *command, Outcome *outcome)
{
    Row row;
    if (world->scenario.rows.count == 0)
        return error_set(&outcome->error, "the town has no scenario");
    return find_row(&world->cue.rows, command->id, &row, &outcome->error) &&
           (!world->cue.done[row] || error_set(&outcome->error, "that has already come about"));
}

static bool goals_are_met(const CueTable *cue)
{
    FOR_ROWS (row, cue) {
        if (cue->kind[row] == CUE_GOAL && !cue->done[row])
            return false;
    }
    return true;
}

void apply_cue(const Scene *scene, const CueCommand *command)
{
    World *world = scene->world;
    CueTable *cue = &world->cue;
    Row row = table_row(&cue->rows, (Id)command->id);
    cue->done[row] = true;
    cue->tick[row] = world_tick(world);

    const Point nowhere = {0, 0};
    if (cue->kind[row] == CUE_GOAL)
        news_tell(world, NO_ROW, nowhere, "Goal met: %s", text_of(world, cue, text, row));
    if (cue->message[row].size)
        news_tell(world, NO_ROW, nowhere, "%s", text_of(world, cue, message, row));

    bool lost = cue->kind[row] == CUE_LOSS, won = cue->kind[row] == CUE_GOAL && goals_are_met(cue);
    if (world->scenario.outcome[0] != SCENARIO_PLAYING || !(won || lost))
        return;
    world->scenario.outcome[0] = won ? SCENARIO_WON : SCENARIO_LOST;
    news_tell(world, NO_ROW, nowhere, "%s is %s. The town lives on",
              text_of(world, scenario, title, 0), won ? "won" : "lost");
}
