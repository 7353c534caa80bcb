/* The layers that have other rows for each player. */
#include "view/away/away.h"
#include "view/layers/layers.h"
#include "view/milestones.h"

void list_milestone(const Views *views, const Channel *channel, RowSet *rows)
{
    Milestones next;
    milestones_next(views->world, channel_player(views->world, channel), &next);
    FOR_EACH (each, &next)
        rows_add(rows, &(MilestoneRow){each - next.items + 1, (int)each->ladder, each->holder,
                                       each->title, each->percent, each->reading, each->reward,
                                       (int)each->subject, each->subject_id});
}

void list_achievement(const Views *views, const Channel *channel, RowSet *rows)
{
    const World *world = views->world;
    const MilestoneTable *milestone = &world->milestone;
    Holders holders = player_holders(world, channel_player(world, channel));
    FOR_ROWS (row, milestone) {
        if (!milestone->reached_tick[row] || !holders_have(&holders, world, row))
            continue;
        Milestone reached = milestone_reached(world, row);
        char *text = text_format("%s: %s", reached.holder, reached.title);
        rows_add(rows,
                 &(AchievementRow){milestone->rows.id[row], milestone->reached_tick[row], text});
        free(text);
    }
}

void list_absence(const Views *views, const Channel *channel, RowSet *rows)
{
    const AbsenceTable *absence = &views->world->absence;
    Row row = absence_of(views->world, (Id)channel->key.x);
    if (row != NO_ROW && absence->untold[row])
        rows_add(rows, &(AbsenceRow){1, absence->left_day[row]});
}
