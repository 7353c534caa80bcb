/* The pages about the whole town: petitions, milestones, scores, news, lines and the map's layers.
 */
#include "client/terminal/draw/scenery.h"
#include "client/terminal/pane/pages.h"
#include "client/terminal/town/districts.h"
#include <inttypes.h>

typedef VEC(const void *) Ranking;

static Ranking rank(const Replica *replica, Layer layer, int (*compare)(const void *, const void *))
{
    Ranking ranking = {0};
    ReplicaCursor rows = replica_rows(replica, layer);
    for (const void *row; (row = replica_next(&rows));)
        vec_push(&ranking, row);
    vec_sort(&ranking, compare);
    return ranking;
}

static int compare_petitions(const void *first, const void *second)
{
    const PetitionRow *a = *(const void *const *)first, *b = *(const void *const *)second;
    int order = COMPARE(b->people ? b->people : INT64_MAX, a->people ? a->people : INT64_MAX);
    return order ? order : COMPARE(a->id, b->id);
}

static void add_petition(Sheet *sheet, const Replica *replica, const PetitionRow *petition)
{
    const DistrictRow *district = replica_find(replica, LAYER_district, petition->district);
    Text detail = {0};
    if (petition->people)
        text_append(&detail, "%" PRId64 " residents", petition->people);
    else
        text_append(&detail, "A first step");
    text_append(&detail, ", %s", district ? district->name : "the town");
    if (*petition->advice)
        text_append(&detail, ". %s", petition->advice);
    sheet_add(sheet,
              (Entry){.id = petition->id,
                      .kind = ENTRY_TEXT,
                      .label = detail.items,
                      .leads_to = card_address(SUBJECT_PETITION, petition->id),
                      .place = place_of(petition->at),
                      .order = petition->remedy},
              "%s", petition->text);
    vec_free(&detail);
}

void write_petitions(Sheet *sheet, const Page *page, const Session *session)
{
    (void)page;
    const DistrictRow *own = district_of(&session->replica, session_player(session));
    Ranking ranking = rank(&session->replica, LAYER_petition, compare_petitions);
    sheet_title(sheet, "Petitions",
                ranking.count ? "Enter asks why; a applies a remedy" : "None is open");
    for (int foreign = 0; foreign <= 1; foreign++) {
        bool headed = !own || !foreign;
        FOR_EACH (row, &ranking) {
            const PetitionRow *petition = *row;
            if ((!own || petition->district != own->id) != foreign)
                continue;
            if (!headed)
                sheet_heading(sheet, "In other districts");
            headed = true;
            add_petition(sheet, &session->replica, petition);
        }
    }
    vec_free(&ranking);
}

void write_milestones(Sheet *sheet, const Page *page, const Session *session)
{
    (void)page;
    sheet_title(sheet, "Milestones", "The nearest first");
    ReplicaCursor rows = replica_rows(&session->replica, LAYER_milestone);
    for (const MilestoneRow *milestone; (milestone = replica_next(&rows));) {
        char *detail = text_format("%s. It brings: %s.", milestone->reading, milestone->reward);
        sheet_add(sheet,
                  (Entry){.id = milestone->ladder + 1,
                          .kind = ENTRY_TEXT,
                          .label = detail,
                          .leads_to = milestone->ladder == LADDER_SITES
                                          ? business_address(BUSINESS_MARKET, 0)
                                          : card_address((Subject)milestone->subject,
                                                         milestone->subject_id)},
                  "%s: %s, %" PRId64 "%%", milestone->holder, milestone->title, milestone->percent);
        free(detail);
    }
    if (replica_count(&session->replica, LAYER_achievement))
        sheet_heading(sheet, "Reached");
    rows = replica_rows(&session->replica, LAYER_achievement);
    for (const AchievementRow *reached; (reached = replica_next(&rows));)
        sheet_add(sheet,
                  (Entry){.id = LADDERS + reached->id, .kind = ENTRY_TEXT, .is_option = true}, "%s",
                  reached->text);
}

static void add_district(Sheet *sheet, const DistrictRow *district, const char *stewards,
                         const char *detail)
{
    sheet_add(sheet,
              (Entry){.id = district->id,
                      .kind = ENTRY_TEXT,
                      .label = detail,
                      .leads_to = card_address(SUBJECT_DISTRICT, district->id),
                      .place = place_of(district->at)},
              "%s (%s)", district->name, stewards);
}

static void append_figures(Text *text, const DistrictRow *district)
{
    text_append(text, "%" PRId64 " residents, happiness %" PRId64 ", %s", district->population,
                district->happiness, district->funds);
}

static void add_districts(Sheet *sheet, const Replica *replica)
{
    ReplicaCursor rows = replica_rows(replica, LAYER_district);
    for (const DistrictRow *district; (district = replica_next(&rows));) {
        Text detail = {0};
        append_figures(&detail, district);
        char *stewards = district_stewards(district);
        add_district(sheet, district, stewards, detail.items);
        free(stewards);
        vec_free(&detail);
    }
}

/* Today's figures have no place in a final table. */
static void add_standings(Sheet *sheet, const Replica *replica, bool running)
{
    ReplicaCursor rows = replica_rows(replica, LAYER_standing);
    for (const StandingRow *standing; (standing = replica_next(&rows));) {
        const DistrictRow *district = replica_find(replica, LAYER_district, standing->district);
        if (!district)
            continue;
        Text detail = {0};
        text_append(&detail, "%" PRId64 " points, %" PRId64 " goals met. ", standing->score,
                    standing->goals);
        if (running)
            append_figures(&detail, district);
        add_district(sheet, district,
                     *standing->stewards ? standing->stewards
                     : running           ? "free"
                                         : "the caretaker",
                     detail.items);
        vec_free(&detail);
    }
}

static void add_entrepreneurs(Sheet *sheet, const Replica *replica)
{
    ReplicaCursor rows = replica_rows(replica, LAYER_entrepreneur_standing);
    for (const EntrepreneurStandingRow *rank; (rank = replica_next(&rows));) {
        if (rank->id == 1)
            sheet_heading(sheet, "Entrepreneurs");
        char *detail = text_format("%s, now worth %s", rank->gain, rank->wealth);
        sheet_add(sheet, (Entry){.id = -rank->id, .kind = ENTRY_TEXT, .label = detail}, "%s (%s)",
                  rank->player, *rank->firm ? rank->firm : "no firm");
        free(detail);
    }
}

void write_scores(Sheet *sheet, const Page *page, const Session *session)
{
    (void)page;
    const SeasonRow *season = replica_first(&session->replica, LAYER_season);
    Text state = {0};
    season_describe(session, &state);
    const ScenarioRow *scenario = replica_first(&session->replica, LAYER_scenario);
    sheet_title(sheet, season ? "Scores" : scenario ? "Goals" : "Districts", state.items);
    vec_free(&state);
    if (season && *season->crisis)
        sheet_add(sheet, (Entry){.kind = ENTRY_TROUBLE}, "%s", season->crisis);
    bool goals_first = scenario && (!season || scenario->outcome == SCENARIO_PLAYING);
    if (goals_first) {
        add_scenario(sheet, &session->replica);
        sheet_heading(sheet, "Districts");
    }
    if (season)
        add_standings(sheet, &session->replica, season->state == SEASON_RUNNING);
    else
        add_districts(sheet, &session->replica);
    sheet_add(sheet, (Entry){.kind = ENTRY_TEXT, .leads_to = card_address(SUBJECT_TOWN, 1)},
              "The whole town and its goods");
    add_entrepreneurs(sheet, &session->replica);
    if (!goals_first)
        add_scenario(sheet, &session->replica);
}

static int compare_news(const void *first, const void *second)
{
    const NewsRow *a = *(const void *const *)first, *b = *(const void *const *)second;
    return COMPARE(b->id, a->id);
}

void write_news(Sheet *sheet, const Page *page, const Session *session)
{
    (void)page;
    Ranking ranking = rank(&session->replica, LAYER_news, compare_news);
    sheet_title(sheet, "News", ranking.count ? "" : "Nothing has happened yet");
    int64_t day = -1;
    FOR_EACH (row, &ranking) {
        const NewsRow *news = *row;
        if (news->day != day)
            sheet_add(sheet, (Entry){.kind = ENTRY_HEADING}, "Day %" PRId64, news->day);
        day = news->day;
        sheet_add(
            sheet,
            (Entry){
                .id = news->id, .kind = ENTRY_TEXT, .place = place_of(news->at), .is_option = true},
            "%s", news->text);
    }
    vec_free(&ranking);
}

void write_lines(Sheet *sheet, const Page *page, const Session *session)
{
    (void)page;
    sheet_title(sheet, "Transit network",
                replica_count(&session->replica, LAYER_bus_line) ? "Enter opens a line"
                                                                 : "No lines yet; B draws one");
    ReplicaCursor rows = replica_rows(&session->replica, LAYER_bus_line);
    for (const BusLineRow *line; (line = replica_next(&rows));)
        sheet_add(sheet,
                  (Entry){.id = line->id,
                          .kind = ENTRY_TEXT,
                          .label = line->summary,
                          .leads_to = card_address(SUBJECT_BUS_LINE, line->id),
                          .place = place_of(line->stops)},
                  "%s", line->name);
}

static void add_layer(Sheet *sheet, int64_t measure, const char *title)
{
    sheet_add(sheet,
              (Entry){.id = ENTRY_ID_OF_PLAIN_MAP + measure, .kind = ENTRY_TEXT, .is_option = true},
              "%s", title);
}

void write_layers(Sheet *sheet, const Page *page, const Session *session)
{
    (void)page;
    sheet_title(sheet, "Layers", "↓ ↑ choose; Enter keeps it");
    add_layer(sheet, 0, "Plain map");
    ReplicaCursor rows = replica_rows(&session->replica, LAYER_measure);
    for (const MeasureRow *measure; (measure = replica_next(&rows));)
        add_layer(sheet, measure->id, measure->title);
    add_layer(sheet, MEASURE_NETWORK, "Transit network");
    add_layer(sheet, MEASURE_NEAR_MISSES, "Junction risk");
}
