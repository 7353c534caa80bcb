#include "client/terminal/ui/status.h"
#include "client/terminal/draw/chart.h"
#include "client/terminal/town/districts.h"
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

static const char *plural(int64_t count)
{
    return count == 1 ? "" : "s";
}

static void append_figures(Text *text, const Session *session)
{
    const TownRow *town = session_town(session);
    int64_t players = (int64_t)replica_count(&session->replica, LAYER_player);
    text_append(text, "  Day %" PRId64 " %02d:%02d", town->day, (int)(town->minute / 60),
                (int)(town->minute % 60));
    if (town->slowed_ticks_per_s > 0)
        text_append(text, "  server slow: %g× of %g×", town->slowed_ticks_per_s * WIRE_TICK_S,
                    (double)town->ticks_per_s * WIRE_TICK_S);
    else if (town->ticks_per_s)
        text_append(text, "  speed %g×", (double)town->ticks_per_s * WIRE_TICK_S);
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

/* From the right, so in reverse. */
static void print_demand(Pen *pen, const Replica *replica, bool labelled)
{
    for (int zone = ZONES - 1; zone > ZONE_NONE; zone--) {
        const DemandRow *demand = replica_find(replica, LAYER_demand, zone);
        if (!demand)
            continue;
        char *text = text_format(
            " %c%lc", toupper((unsigned char)*enum_zone.values[demand->zone]),
            (wint_t)(demand->level ? chart_block((double)demand->level / UINT8_MAX) : L'·'));
        pen_print_right(pen, STYLE(COLOUR_ZONE_INK + demand->zone, COLOUR_PANEL), text);
        free(text);
    }
    pen_print_right(pen, STYLE(COLOUR_MUTED, COLOUR_PANEL), labelled ? " Demand" : "");
}

static void print_district(Pen *pen, const Replica *replica, const DistrictRow *own)
{
    int64_t petitions = 0;
    ReplicaCursor rows = replica_rows(replica, LAYER_petition);
    for (const PetitionRow *petition; (petition = replica_next(&rows));)
        petitions += petition->district == own->id;
    /* The name gives way to the funds. */
    Pen name = {pen->x, pen->y, pen->end - printed_width(own->funds) - 2};
    pen_print(&name, STYLE(COLOUR_BORDER, COLOUR_PANEL, .bold = true), " %s", own->name);
    pen->x = name.x;
    pen_print(pen, STYLE(COLOUR_TEXT, COLOUR_PANEL, .bold = true), "  %s", own->funds);
    if (*own->warning)
        pen_print(pen, STYLE(COLOUR_BAD, COLOUR_PANEL, .bold = true), "  %s", own->warning);
    else if (*own->trend)
        pen_print(pen, STYLE(*own->trend == '+' ? COLOUR_GOOD : COLOUR_BAD, COLOUR_PANEL), " %s",
                  own->trend);
    if (petitions)
        pen_print(pen, STYLE(COLOUR_ACCENT, COLOUR_PANEL), "  %" PRId64 " petition%s", petitions,
                  plural(petitions));
}

void status_paint_firm(const OwnFirmRow *own, Box row)
{
    paint_fill(row, STYLE(COLOUR_TEXT, COLOUR_PANEL));
    Pen pen = box_pen(row, 0);
    pen_print(&pen, STYLE(COLOUR_ACCENT, COLOUR_PANEL, .bold = true), " %s", own->name);
    pen_print(&pen, STYLE(COLOUR_TEXT, COLOUR_PANEL, .bold = true), "  %s", own->cash);
    if (*own->trend)
        pen_print(&pen, STYLE(*own->trend == '+' ? COLOUR_GOOD : COLOUR_BAD, COLOUR_PANEL), " %s",
                  own->trend);
    pen_print(&pen, STYLE(COLOUR_TEXT, COLOUR_PANEL), "  wealth %s", own->wealth);
    pen_print(&pen, STYLE(own->troubled ? COLOUR_BAD : COLOUR_MUTED, COLOUR_PANEL), "  %s",
              own->troubled  ? "in trouble: F"
              : own->company ? "F for more"
                             : "$ to found again");
}

void status_paint_steward(const Game *game, Box row)
{
    const Replica *replica = &game->session.replica;
    Style muted = STYLE(COLOUR_MUTED, COLOUR_PANEL);
    paint_fill(row, muted);
    const DistrictRow *here = district_at(replica, game->cursor.at);
    if (!here)
        return;
    Pen pen = box_pen(row, 0);
    const SeasonRow *season = replica_first(replica, LAYER_season);
    Text timer = {0};
    text_append(&timer, "  ");
    season_describe(&game->session, &timer);
    text_append(&timer, " ");
    pen_print_right(&pen, season ? STYLE(COLOUR_ACCENT, COLOUR_PANEL) : muted, timer.items);
    vec_free(&timer);
    print_demand(&pen, replica, row.width >= 80);

    const DistrictRow *own =
        district_governed(replica, session_player(&game->session), game->cursor.at);
    if (own)
        print_district(&pen, replica, own);
    else if (game->session.role == ROLE_OBSERVER)
        pen_print(&pen, muted, " You are watching");
    else
        pen_print(&pen, STYLE(COLOUR_GOOD, COLOUR_PANEL, .bold = true), " Press d to take %s%s",
                  *here->stewards ? "a district" : here->name,
                  replica_first(replica, LAYER_own_firm) ? "" : ", $ to trade");
}

static void add_goal(const Replica *replica, Lines *lines)
{
    const ScenarioRow *scenario = replica_first(replica, LAYER_scenario);
    Style style = STYLE(COLOUR_ACCENT, COLOUR_PANEL);
    if (scenario && scenario->outcome != SCENARIO_PLAYING) {
        lines_add(lines, style, 0, "%s: %s. The town lives on.", scenario->title,
                  enum_scenario_outcome.values[scenario->outcome]);
        return;
    }
    ReplicaCursor rows = replica_rows(replica, LAYER_cue);
    for (const CueRow *cue; scenario && (cue = replica_next(&rows));) {
        if (cue->kind == CUE_GOAL && !cue->done) {
            lines_add(lines, style, 2, "Goal: %s%s%s  (o for more)", cue->text,
                      *cue->reading ? "; now " : "", cue->reading);
            return;
        }
    }
}

void status_add_alerts(const Session *session, Lines *lines)
{
    Style style = STYLE(COLOUR_BAD, COLOUR_LAND, .reverse = true);
    if (session->state != SESSION_JOINED)
        lines_add(lines, style, 0, "Reconnecting… (%s)", session->trouble.text);
    if (*session_town(session)->warning)
        lines_add(lines, style, 0, "Warning: %s", session_town(session)->warning);
    const SeasonRow *season = replica_first(&session->replica, LAYER_season);
    if (season && *season->crisis)
        lines_add(lines, STYLE(COLOUR_BAD, COLOUR_PANEL), 0, "%s", season->crisis);
    ReplicaCursor rows = replica_rows(&session->replica, LAYER_disease);
    for (const DiseaseRow *disease; (disease = replica_next(&rows));) {
        if (disease->raging)
            lines_add(lines, STYLE(COLOUR_BAD, COLOUR_PANEL), 0,
                      "An outbreak of %s: %" PRId64 " ill, %" PRId64 " dead  (O for more)",
                      disease->name, disease->ill, disease->deaths);
    }
    add_goal(&session->replica, lines);
}

const PingRow *status_latest_ping(const Session *session)
{
    const PingRow *latest = NULL;
    ReplicaCursor rows = replica_rows(&session->replica, LAYER_ping);
    for (const PingRow *ping; (ping = replica_next(&rows));)
        latest =
            ping->at.count && strcmp(ping->player, session_player(session)) != 0 ? ping : latest;
    return latest;
}

const IncidentRow *status_latest_incident(const Replica *replica)
{
    const IncidentRow *latest = NULL;
    ReplicaCursor rows = replica_rows(replica, LAYER_incident);
    for (const IncidentRow *incident; (incident = replica_next(&rows));)
        latest = incident->at.count ? incident : latest;
    return latest;
}

static void print_pick(Pen *pen, Pick pick, double tick)
{
    static const char *const states[BUILDING_STATES] = {[STATE_SITE] = ", being built",
                                                        [STATE_ABANDONED] = ", abandoned",
                                                        [STATE_BURNT] = ", burnt down"};
    Style style = STYLE(COLOUR_TEXT, COLOUR_BAR);
    if (pick.petition)
        pen_print(pen, style, "petition: %s", pick.petition->text);
    if (pick.patient)
        pen_print(pen, style, "someone ill%s", pick.patient->sociable ? ", seeking company" : "");
    if (pick.agent)
        pen_print(pen, style, "drone %s, %.0f m up", pick.agent->name,
                  pick.agent->z_m +
                      (tick - (double)pick.agent->tick) * WIRE_TICK_S * pick.agent->vz_m_per_s);
    if (pick.encounter)
        pen_print(pen, style, "%s in %.0f s, %.1f m apart",
                  pick.encounter->kind == AIR_COLLISION ? "collision" : "near miss",
                  pick.encounter->time_s - tick * WIRE_TICK_S, pick.encounter->distance_m);
    if (pick.vehicle)
        pen_print(pen, style, "%s, %.0f km/h", enum_vehicle_kind.values[pick.vehicle->kind],
                  (double)pick.vehicle->speed_dm_per_s * 0.36);
    if (pick.train)
        pen_print(pen, style, "%s %s, %.0f km/h", enum_train_kind.values[pick.train->kind],
                  pick.train->name, (double)pick.train->speed_dm_per_s * 0.36);
    if (pick.station)
        pen_print(pen, style, "station, %s", pick.station->name);
    if (pick.level_crossing)
        pen_print(pen, style, "level crossing, %s",
                  enum_barrier_state.values[pick.level_crossing->state]);
    if (pick.track)
        pen_print(pen, style, "%s, %s",
                  pick.track->siding   ? "siding"
                  : pick.track->paired ? "double track"
                                       : "track",
                  enum_track_level.values[pick.track->level]);
    if (pick.walker)
        pen_print(pen, style, "walker");
    if (pick.junction)
        pen_print(pen, style, "junction, %s", enum_control.values[pick.junction->control]);
    if (pick.stop)
        pen_print(pen, style, "stop, %s", pick.stop->name);
    if (pick.car_park)
        pen_print(pen, style, "car park, %" PRId64 " of %" PRId64 " places taken",
                  pick.car_park->taken, pick.car_park->places);
    if (pick.building)
        pen_print(pen, style, "%s, %" PRId64 " floor%s%s",
                  enum_building_kind.values[pick.building->kind], pick.building->floors,
                  plural(pick.building->floors),
                  states[pick.building->state] ? states[pick.building->state] : "");
    if (pick.road)
        pen_print(pen, style, "%s%s%s%s%s", pick.road->name, *pick.road->name ? ", " : "",
                  enum_road_kind.values[pick.road->kind], pick.road->oneway ? ", one-way" : "",
                  pick.road->closed   ? ", closed"
                  : pick.road->bridge ? ", bridge"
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
    double tick = session_tick(session);
    print_pick(&pen, cursor_pick(cursor, &session->replica, tick), tick);
    const DistrictRow *district = district_at(&session->replica, cursor->at);
    if (district) {
        char *stewards = district_stewards(district);
        pen_print(&pen, muted, "  %s (%s)", district->name, stewards);
        free(stewards);
    }
}
