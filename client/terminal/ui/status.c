#include "client/terminal/ui/status.h"
#include <inttypes.h>

static size_t count_players(const Replica *replica)
{
    size_t count = 0;
    for (ReplicaCursor rows = replica_rows(replica, LAYER_player); replica_next(&rows);)
        count++;
    return count;
}

static const char *plural(int64_t count)
{
    return count == 1 ? "" : "s";
}

static void append_figures(Text *text, const Session *session)
{
    const TownRow *town = session_town(session);
    int64_t players = (int64_t)count_players(&session->replica);
    text_append(text, "  Day %" PRId64 " %02d:%02d", town->day, (int)(town->minute / 60),
                (int)(town->minute % 60));
    if (town->ticks_per_s)
        text_append(text, "  speed %" PRId64, town->ticks_per_s);
    else
        text_append(text, "  paused");
    text_append(text, "  %" PRId64 " people  %" PRId64 " vehicle%s  %" PRId64 " player%s ",
                town->population, town->vehicles, plural(town->vehicles), players, plural(players));
}

void status_paint_town(const Session *session, Box row)
{
    Style style = STYLE(COLOUR_ACCENT, COLOUR_BAR, .bold = true);
    paint_fill(row, style);
    Pen pen = box_pen(row, 0);
    if (session_town(session)->id) {
        Text figures = {0};
        append_figures(&figures, session);
        pen_print_right(&pen, STYLE(COLOUR_TEXT, COLOUR_BAR), figures.items);
        vec_free(&figures);
    }
    pen_print(&pen, style, " %s", session->welcome->as.welcome.town_name);
}

void status_add_alerts(const Session *session, Lines *lines)
{
    Style style = STYLE(COLOUR_BAD, COLOUR_LAND, .reverse = true);
    if (session->state != SESSION_JOINED)
        lines_add(lines, style, 0, "Reconnecting… (%s)", session->trouble.text);
    if (*session_town(session)->warning)
        lines_add(lines, style, 0, "Warning: %s", session_town(session)->warning);
}

const IncidentRow *status_latest_incident(const Replica *replica)
{
    const IncidentRow *latest = NULL;
    ReplicaCursor rows = replica_rows(replica, LAYER_incident);
    for (const IncidentRow *incident; (incident = replica_next(&rows));)
        latest = incident->at.count ? incident : latest;
    return latest;
}

static void print_pick(Pen *pen, Pick pick)
{
    Style style = STYLE(COLOUR_TEXT, COLOUR_BAR);
    if (pick.vehicle)
        pen_print(pen, style, "%s, %.0f km/h", enum_vehicle_kind.values[pick.vehicle->kind],
                  (double)pick.vehicle->speed_dm_per_s * 0.36);
    if (pick.walker)
        pen_print(pen, style, "walker");
    if (pick.junction)
        pen_print(pen, style, "junction, %s", enum_control.values[pick.junction->control]);
    if (pick.line)
        pen_print(pen, style, "bus stop, %s", pick.line->name);
    if (pick.building)
        pen_print(pen, style, "%s, %" PRId64 " floor%s",
                  enum_building_kind.values[pick.building->kind], pick.building->floors,
                  plural(pick.building->floors));
    if (pick.road)
        pen_print(pen, style, "%s%s%s%s%s", pick.road->name, *pick.road->name ? ", " : "",
                  enum_road_kind.values[pick.road->kind], pick.road->oneway ? ", one-way" : "",
                  pick.road->bridge   ? ", bridge"
                  : pick.road->tunnel ? ", tunnel"
                                      : "");
}

void status_paint_cursor(const Game *game, Box row)
{
    const Session *session = &game->session;
    const Cursor *cursor = &game->cursor;
    Style muted = STYLE(COLOUR_MUTED, COLOUR_BAR);
    paint_fill(row, muted);
    Pen pen = box_pen(row, 0);
    pen.end--;
    pen_print_right(&pen, muted, session->welcome->as.welcome.credit);
    pen.end--;
    Point at = cursor_rounded(cursor);
    pen_print(&pen, STYLE(COLOUR_GOOD, COLOUR_BAR), " %.0f,%.0f  ", at.x, at.y);
    if (cursor->riding != RIDING_NOTHING)
        pen_print(&pen, muted, "following  ");
    print_pick(&pen, cursor_pick(cursor, &session->replica, session_tick(session)));
}

void status_paint_scale(const Camera *camera)
{
    double ten_columns_m = camera->m_per_dot * CELL_DOTS_X * 10;
    bool km = ten_columns_m >= 1000;
    char *text = text_format(" %g %s ├─────────┤", km ? ten_columns_m / 1000 : ten_columns_m,
                             km ? "km" : "m");
    Pen pen = box_pen(camera->box, 0);
    pen_print_right(&pen, STYLE(COLOUR_MUTED, COLOUR_LAND), text);
    free(text);
}
