#include "export/export.h"
#include "cli/cli.h"
#include "common/file.h"
#include "common/log.h"
#include "run/runner.h"
#include "run/town.h"
#include "sim/travel/endpoints.h"
#include "sql/query.h"
#include <string.h>

#define FRAME_MIN_M 50.0
/* A time-lapse keeps one frame, with this share of its diagonal on each side to grow into. */
#define ROOM_TO_GROW 0.15

typedef struct {
    Export export;
    const char *out, *layer, *frame, *from, *query;
    int64_t width, height, days, hour, threads, link;
} Request;

/* Exactly so many points, as x,y,x,y. */
static bool parse_points(const char *text, Point *points, size_t count)
{
    char *copy = text_format("%s", text), *rest = copy;
    bool ok = true;
    for (size_t i = 0; ok && i < 2 * count; i++) {
        double *value = i % 2 ? &points[i / 2].y : &points[i / 2].x;
        ok = rest && text_to_real(text_trim(strsep(&rest, ",")), value) &&
             fabs(*value) <= MAP_LIMIT_M;
    }
    free(copy);
    return ok && !rest;
}

static bool parse_frame(const char *text, Box *frame)
{
    Point corners[2] = {0};
    bool ok = parse_points(text, corners, 2);
    *frame = (Box){corners[0], corners[1]};
    return ok && frame->max.x - frame->min.x >= FRAME_MIN_M &&
           frame->max.y - frame->min.y >= FRAME_MIN_M;
}

static bool understand_focus(Request *request, Error *error)
{
    const Measure *layer = request->export.layer;
    MeasureFocus needed = layer ? layer->focus : FOCUS_NONE;
    request->export.focus.link = (Id)request->link;
    if ((needed == FOCUS_PLACE) != (request->from != NULL))
        return error_set(error, "a reach layer and --from X,Y go together");
    if ((needed == FOCUS_ROAD) != (request->link != 0))
        return error_set(error, "--layer road_users and --link ID go together");
    return !request->from || parse_points(request->from, &request->export.focus.at, 1) ||
           error_set(error, "--from takes X,Y in metres, not '%.60s'", request->from);
}

static bool understand(Request *request, Error *error)
{
    Export *export = &request->export;
    export->width_px = (int)request->width;
    export->height_px = (int)(request->height ? request->height : request->width * 3 / 4);
    if (request->frame && !parse_frame(request->frame, &export->frame))
        return error_set(error,
                         "--frame takes WEST,SOUTH,EAST,NORTH in metres, at least %g m "
                         "each way, not '%.60s'",
                         FRAME_MIN_M, request->frame);
    if (request->layer)
        export->layer = measure_named(request->layer, error);
    if ((request->layer && !export->layer) || !understand_focus(request, error) ||
        !export_format_of(request->out, &export->format, error))
        return false;
    return !request->query ||
           (export->format == EXPORT_GEOJSON && !request->layer && !request->days &&
            request->hour < 0) ||
           error_set(error, "--query writes .geojson, and takes no --layer, --hour or --days");
}

/* The caller frees it. */
static char *frame_path(const Request *request, int64_t frame)
{
    const char *ending = strrchr(request->out, '.');
    return request->days ? text_format("%.*s-%04d%s", (int)(ending - request->out), request->out,
                                       (int)frame, ending)
                         : text_format("%s", request->out);
}

static bool can_write_all(const Request *request, Error *error)
{
    bool ok = true;
    for (int64_t frame = 0; ok && frame <= request->days; frame++) {
        char *path = frame_path(request, frame);
        ok = export_can_write(&request->export, path, error);
        free(path);
    }
    return ok;
}

static int64_t minutes_of(const World *world)
{
    return (int64_t)world_day(world) * 1440 + world_minute(world);
}

static bool write_frames(const Request *request, World *world, json_t *files, Error *error)
{
    int64_t now = minutes_of(world);
    int64_t first = now + (request->hour < 0 ? 0 : (request->hour * 60 - now % 1440 + 1440) % 1440);
    double span = most((double)(first + request->days * 1440 - now), 1);
    Runner runner = runner_new(world, (int)request->threads);
    bool ok = true;
    for (int64_t frame = 0; ok && frame <= request->days; frame++) {
        while (minutes_of(world) < first + frame * 1440) {
            if (!runner_tick(&runner, error))
                log_line("%s", error->text);
            if (world_tick(world) % 64 == 0)
                progress_report(cli_progress(), "Running",
                                (double)(minutes_of(world) - now) / span);
        }
        char *path = frame_path(request, frame), shown[4096];
        ok = export_write(&request->export, world, path, error);
        text_clean(shown, sizeof shown, path);
        json_array_append_new(files, json_string(shown));
        free(path);
    }
    runner_free(&runner);
    return ok;
}

static json_t *next_row(void *cursor)
{
    return query_next(cursor);
}

static bool rows_are_whole(void *cursor, Error *error)
{
    return query_is_whole(cursor, error);
}

static bool write_query(Request request, const char *path, World *world, json_t *files,
                        Error *error)
{
    Save *save = town_open_for_queries(path, cli_progress(), error);
    QueryCursor *cursor = save ? query_open(save_database(save), request.query, error) : NULL;
    request.export.rows = &(ExportRows){next_row, rows_are_whole, cursor};
    bool ok = cursor && write_frames(&request, world, files, error);
    query_close(cursor);
    save_close(save);
    return ok;
}

static bool has_focus(const Request *request, const World *world, Error *error)
{
    if (request->link && table_find(&world->link.rows, (Id)request->link) == NO_ROW)
        return error_set(error, "there is no link %lld", (long long)request->link);
    return !request->from ||
           boxes_touch(world->graph.bounds, box_around(request->export.focus.at, MATRIX_REACH_M)) ||
           error_set(error, "--from %s is off the map", request->from);
}

static void report(const Call *call, json_t *files)
{
    size_t count = json_array_size(files);
    const char *first = json_string_value(json_array_get(files, 0));
    const char *last = json_string_value(json_array_get(files, count - 1));
    json_t *result = json_pack("{sO}", "files", files);
    if (count == 1)
        cli_print(call, result, "Wrote %s\n", first);
    else
        cli_print(call, result, "Wrote %zu frames, %s to %s\n", count, first, last);
}

static ExitStatus export_town(const Call *call, Request request)
{
    TownCopy town;
    Error error;
    if (!can_write_all(&request, &error) ||
        !town_copy(&town, call->operands.items[0], COPY_PRESENT, cli_progress(), &error))
        return cli_fail(&error);
    World *world = town.world;

    char *title = path_stem(call->operands.items[0]);
    if (!request.export.title)
        request.export.title = title;
    if (!request.frame) {
        Box box = export_town_frame(world);
        request.export.frame =
            box_grow(box, request.days ? ROOM_TO_GROW * point_distance(box.min, box.max) : 0);
    }
    json_t *files = json_array();
    bool ok = has_focus(&request, world, &error) &&
              (request.query ? write_query(request, call->operands.items[0], world, files, &error)
                             : write_frames(&request, world, files, &error));
    if (ok)
        report(call, files);
    json_decref(files);
    free(title);
    town_copy_free(&town);
    export_finish();
    return ok ? EXIT_DONE : cli_fail(&error);
}

static ExitStatus run(Call *call)
{
    Request request = {.width = 1600, .hour = -1};
    const Option options[] = {
        {"layer", "NAME", "colour the map by one of the layers", OPTION_TEXT,
         .value = &request.layer},
        {"from", "X,Y", "where a reach layer starts, in metres", OPTION_TEXT,
         .value = &request.from},
        {"link", "ID", "the road of the road_users layer", OPTION_INT, &request.link, 1, INT32_MAX},
        {"query", "SQL", "write its rows as GeoJSON, in place of the map", OPTION_TEXT,
         .value = &request.query},
        {"width", "PIXELS", "of the picture (default: 1600)", OPTION_INT, &request.width, 200,
         10000},
        {"height", "PIXELS", "of the picture (default: 3/4 of its width)", OPTION_INT,
         &request.height, 150, 10000},
        {"frame", "W,S,E,N", "the part to draw, in metres (default: the built-up town)",
         OPTION_TEXT, .value = &request.frame},
        {"title", "TEXT", "the heading (default: the save's name)", OPTION_TEXT,
         .value = &request.export.title},
        {"hour", "H", "first run a copy of the town on to this hour", OPTION_INT, &request.hour, 0,
         23},
        {"days", "N", "a time-lapse of a copy: OUT-0000 now, and one more for each day", OPTION_INT,
         &request.days, 1, 9999},
        {"force", NULL, "replace files that exist, but never a save",
         .value = &request.export.replace},
        cli_threads_option(&request.threads),
        {0},
    };
    if (!cli_parse(call, options))
        return call->status;
    request.out = call->operands.items[1];
    Error error;
    return understand(&request, &error) ? export_town(call, request)
                                        : cli_misuse(call, "%s", error.text);
}

static void list_layers(Help *help)
{
    help_add_list(help, "Layers", "--layer");
    for (const Measure *layer = measures; layer->name; layer++)
        help_add_entry(help, layer->name, layer->unit);
}

const Subcommand export_subcommand = {
    .name = "export",
    .operands = "SAVE OUT",
    .summary = "Write a town's map as .png, .svg or .geojson, or its lines as GTFS.",
    .details = "The ending of OUT chooses the format, and .zip is GTFS. The save is not changed.",
    .examples = EXAMPLES(
        {"Draw a large map.", "borough export town.db town.png --width 3200"},
        {"Show the morning's jams.", "borough export town.db rush.svg --layer congestion --hour 8"},
        {"Put the journeys on the map.",
         "borough export town.db journeys.geojson --query 'SELECT * FROM journey'"},
        {"Write the timetables as a GTFS feed.", "borough export town.db gtfs.zip"},
        {"Write a frame for each of the next days.", "borough export town.db day.png --days 30"}),
    .min_operands = 2,
    .max_operands = 2,
    .run = run,
    .add_lists = list_layers,
};
