#include "cli/cli.h"
#include "cli/real_share.h"
#include "cli/transit_summary.h"
#include "common/date.h"
#include "common/log.h"
#include "found/found.h"
#include "game/briefing.h"
#include "lab/scenario/script.h"
#include "lab/study/study_rules.h"
#include "run/scenario/director.h"
#include "schema/new_defaults.h"
#include "store/save.h"
#include "world/roads.h"

enum {
    PIECES_LISTED = 5,
};

typedef struct {
    const char *scenario, *map, *census, *rules, *date;
    int64_t population, seed; /* -1 unless given. */
    bool study;
    Strings settings, feeds;
    int32_t day_0; /* The date, if it is given. */
} Request;

/* The options override the scenario, of which there may be none. */
static bool prepare(const Request *request, Script *script, RuleBook *book, Error *error)
{
    Settings settings = {(const char *const *)request->settings.items, request->settings.count};
    ScriptSource source = {0};
    bool ok = (!request->scenario || script_find(&source, request->scenario, "", error)) &&
              script_parse(script, &source, settings, error) && script_rules(script, book, error);
    if (request->study)
        rulebook_make_study(book);
    ok = ok && (!request->rules || rulebook_read_file(book, request->rules, error)) &&
         script_apply_settings(script, settings, book, error);
    script_source_free(&source);
    if (!ok)
        return false;
    Text notes = {0};
    rulebook_fit_defaults(book, &notes);
    log_lines(notes.items);
    vec_free(&notes);
    return script_check(script, book, error);
}

static int longest_first(const void *a, const void *b)
{
    return COMPARE(((const Piece *)b)->road_m, ((const Piece *)a)->road_m);
}

/* Returns the length of all the public roads. Pieces with none go unmentioned. */
static double describe_pieces(const World *world, Text *text, json_t *list)
{
    size_t count = world->graph.pieces.count;
    Piece *pieces = memory_copy(world->graph.pieces.items, count * sizeof *pieces);
    memory_sort(pieces, count, sizeof *pieces, longest_first);
    while (count > 0 && pieces[count - 1].road_m == 0)
        count--;
    double total_m = 0;
    for (size_t i = 0; i < count; i++) {
        Point at = node_point(world, pieces[i].first_node);
        total_m += pieces[i].road_m;
        json_array_append_new(
            list, json_pack("{sf sf sf}", "length_m", pieces[i].road_m, "x_m", at.x, "y_m", at.y));
        if (i == 0 && count > 1)
            text_append(text,
                        "\nThe roads are in %zu pieces. People live on the longest, %.1f km; "
                        "these are kept, disconnected:",
                        count, pieces[0].road_m / 1000);
        else if (i > 0 && i <= PIECES_LISTED)
            text_append(text, "\n  %.0f m at %.0f,%.0f", pieces[i].road_m, at.x, at.y);
    }
    if (count > PIECES_LISTED + 1)
        text_append(text, "\n  and %zu shorter", count - PIECES_LISTED - 1);
    free(pieces);
    return total_m;
}

static void report(const Call *call, const Founding *founding, const World *world)
{
    uint32_t buildings = 0, mapped = 0;
    FOR_ROWS (row, &world->building) {
        buildings += !world->building.part_of[row];
        mapped += world->building.osm_id[row] != 0;
    }
    const char *credit = table_text(&world->world.rows, world->world.credit[0]);

    Text pieces_text = {0}, text = {0};
    json_t *pieces = json_array();
    double road_km = describe_pieces(world, &pieces_text, pieces) / 1000;
    double other_km = 0;
    FOR_EACH (piece, &world->graph.pieces)
        other_km += (piece->length_m - piece->road_m) / 1000;
    text_append(&text, "Founded a town with %.1f km of road, ", road_km);
    if (other_km > 0)
        text_append(&text, "%.1f km of service roads and paths, ", other_km);
    text_append(&text, "%u buildings", buildings);
    if (*credit)
        text_append(&text, " (%u from the map)", mapped);
    text_append(&text, ", %u companies and %u school%s.%s", world->company.rows.count,
                world->school.rows.count, world->school.rows.count == 1 ? "" : "s",
                pieces_text.count ? pieces_text.items : "");
    json_t *figures =
        json_pack("{sf sf so si si si si ss?}", "road_km", road_km, "other_ways_km", other_km,
                  "pieces", pieces, "buildings", buildings, "mapped_buildings", mapped, "companies",
                  world->company.rows.count, "schools", world->school.rows.count, "credit",
                  *credit ? credit : NULL);
    if (founding->map_path)
        report_real_share(founding, world, &text, figures);
    summarise_transit(founding, &text, figures);
    if (*credit)
        text_append(&text, "\nMap data %s, under the Open Database License.", credit);
    if (world->scenario.rows.count) {
        text_append(&text, "\n");
        briefing_write(&text, world);
    }

    cli_print_state(call, world, figures, text.items);
    vec_free(&pieces_text);
    vec_free(&text);
}

static bool create(const char *path, const Script *script, World *world, Error *error)
{
    if (!script->title)
        return save_create(path, (Start){.world = world}, world, cli_progress(), error);
    script_install(script, world);
    World *founded = world_copy_tables(world);
    Director *director = director_new();
    if (!director_review(director, world, error))
        log_line("%s", error->text);
    director_free(director);
    bool ok = save_create(path, (Start){.world = founded}, world, cli_progress(), error);
    world_free(founded);
    return ok;
}

static bool check_map(const Request *request, const Founding *founding, Error *error)
{
    return founding->map_path || (!request->census && !request->feeds.count) ||
           error_set(error, "a %s needs the map that it is of; give that with --map",
                     request->census ? "census" : "feed");
}

/* Day 0's date decides its weekday. */
static bool read_feeds(const Request *request, Feeds *feeds, RuleBook *rules, Error *error)
{
    if (!request->feeds.count && !request->date)
        return true;
    if (!feeds_read(feeds, &request->feeds, request->date ? &request->day_0 : NULL, cli_progress(),
                    error))
        return false;
    rulebook_set(rules, "week", "first_day", enum_weekday.values[date_weekday(feeds->date)],
                 "--date");
    return true;
}

static bool found(const Call *call, const Request *request, Error *error)
{
    const char *path = call->operands.items[0];
    Script script = {0};
    RuleBook rules = {0};
    Feeds feeds = {0};
    TransitReport transit = {0};
    World *world = NULL;
    bool ready = prepare(request, &script, &rules, error) && save_can_create(path, error);
    Founding founding = {
        .map_path = request->map ? request->map : script.map,
        .population = (uint32_t)(request->population < 0 ? script.population : request->population),
        .seed = request->seed < 0 ? script.seed : request->seed,
        .rules = &rules,
        .census_path = request->census,
        .count_population = request->population < 0 && (request->census || !request->scenario),
        .feeds = request->feeds.count ? &feeds : NULL,
        .transit = &transit,
    };
    if (ready && check_map(request, &founding, error) && read_feeds(request, &feeds, &rules, error))
        world = found_town(&founding, cli_progress(), error);
    bool ok = world && create(path, &script, world, error);
    if (ok)
        report(call, &founding, world);
    world_free(world);
    transit_report_free(&transit);
    feeds_free(&feeds);
    rulebook_free(&rules);
    script_free(&script);
    return ok;
}

static ExitStatus obey(Call *call, Request *request)
{
    if (request->date && !date_parse(request->date, &request->day_0))
        return cli_misuse(call, "--date takes a date such as 2019-05-14, not '%.40s'",
                          request->date);
    Error error;
    return found(call, request, &error) ? EXIT_DONE : cli_fail(&error);
}

static ExitStatus run(Call *call)
{
    Request request = {.population = -1, .seed = -1};
    const Option options[] = {
        {"map", "FILE", "an .osm, .osm.gz or .osm.pbf map (default: a generated plan)", OPTION_TEXT,
         .value = &request.map},
        {"census", "FILE", "a CSV of points: lon, lat, population, and maybe jobs and schools",
         OPTION_TEXT, .value = &request.census},
        {"gtfs", "FILE",
         "a GTFS feed, as a zip or a folder; may be repeated (default: the map's routes)",
         OPTION_TEXTS, .value = &request.feeds},
        {"date", "YYYY-MM-DD", "of day 0 (default: a usual weekday within the feeds, or a Monday)",
         OPTION_TEXT, .value = &request.date},
        {"population", "N",
         "the first residents (default: by the census or the map's homes, or 2000)", OPTION_INT,
         &request.population, 0, FOUNDERS_MAX},
        {"seed", "N", "another seed gives another town (default: 1)", OPTION_INT, &request.seed, 0,
         INT64_MAX},
        {"study", NULL, "on the true clock, with whole records, and no shocks or growth",
         .value = &request.study},
        {"scenario", "NAME|FILE", "one of the scenarios, or your own; other options override it",
         OPTION_TEXT, .value = &request.scenario},
        {"rules", "FILE", "rules that change or add to those of `borough rules`", OPTION_TEXT,
         .value = &request.rules},
        {"set", "SECTION.KEY=VALUE", "one rule, or a scenario's parameter; may be repeated",
         OPTION_TEXTS, .value = &request.settings},
        {0},
    };
    ExitStatus status = cli_parse(call, options) ? obey(call, &request) : call->status;
    vec_free(&request.feeds);
    vec_free(&request.settings);
    return status;
}

static void list_scenarios(Help *help)
{
    cli_add_scenarios(help, "--scenario");
}

const Subcommand new_subcommand = {
    .name = "new",
    .operands = "SAVE",
    .summary = "Found a town, on a real map or a generated one.",
    .details = "SAVE must not exist yet. The same options always give the same town, and the save "
               "needs none of the files afterwards.",
    .examples =
        EXAMPLES({"Found a generated town.", "borough new town.db"},
                 {"Settle 5,000 people on an extract of OpenStreetMap.",
                  "borough new krems.db --map krems.osm --population 5000"},
                 {"Settle a city as its census has it.",
                  "borough new city.db --map city.osm.pbf --census census.csv"},
                 {"Run its timetables, from a Tuesday.",
                  "borough new city.db --map city.osm.pbf --gtfs buses.zip --date 2019-05-14"},
                 {"Set up a study of its traffic.", "borough new study.db --map krems.osm --study"},
                 {"Learn the game.", "borough new lesson.db --scenario first_steps"},
                 {"Try another plan, where people retire later.",
                  "borough new town.db --seed 7 --set work.until_years=67"}),
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
    .add_lists = list_scenarios,
};
