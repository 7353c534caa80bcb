#include "client/terminal/ui/progress.h"
#include <inttypes.h>
#include <string.h>

static bool was_reached(const Progress *progress, const char *text)
{
    FOR_EACH (earlier, &progress->reached) {
        if (strcmp(*earlier, text) == 0)
            return true;
    }
    return false;
}

static void announce(Progress *progress, const Replica *replica, Orders *orders)
{
    Strings reached = {0};
    Text news = {0};
    ReplicaCursor rows = replica_rows(replica, LAYER_achievement);
    for (const AchievementRow *row; (row = replica_next(&rows));) {
        vec_push(&reached, text_format("%s", row->text));
        if (progress->begun && !was_reached(progress, row->text))
            text_append(&news, "%s%s", news.count ? "; " : "Milestone reached! ", row->text);
    }
    if (news.count)
        orders_notify(orders, true, news.items);
    vec_free(&news);
    strings_free(&progress->reached);
    progress->reached = reached;
}

void progress_on_frame(Progress *progress, Session *session, Orders *orders, const Pane *pane)
{
    if (!session_town(session)->id)
        return;
    announce(progress, &session->replica, orders);
    bool absent = replica_first(&session->replica, LAYER_absence) != NULL;
    if (absent && !progress->was_absent && pane_is_open(pane))
        orders_notify(orders, true, "Press A for what happened while you were away.");
    else if (absent && !progress->was_absent)
        orders_give(orders, session, "away");
    progress->was_absent = absent;
    progress->begun = true;
}

void progress_add_next(const Replica *replica, Lines *lines)
{
    const ScenarioRow *scenario = replica_first(replica, LAYER_scenario);
    const MilestoneRow *next = replica_first(replica, LAYER_milestone);
    if (next && !(scenario && scenario->outcome == SCENARIO_PLAYING))
        lines_add(lines, STYLE(COLOUR_MUTED, COLOUR_PANEL), 2, "Next: %s, %" PRId64 "%%  (M)",
                  next->title, next->percent);
}

void progress_free(Progress *progress)
{
    strings_free(&progress->reached);
}
