#include "sim/travel/matrix.h"
#include "cli/cli.h"
#include "common/log.h"
#include "found/point_file.h"
#include "run/runner.h"
#include "run/town.h"
#include "sim/travel/riding/ride_matrix.h"
#include "sql/tabulate.h"
#include <errno.h>
#include <string.h>
#include <time.h>

enum {
    PLACES_MAX = 100000,
    ROWS_AT_ONCE = 32,
    DIGITS_MAX = 20,
};

static const struct {
    const char *name;
    Profile profile;
    bool rides;
} modes[] = {
    {"walk", PROFILE_FOOT, false},        {"bicycle", (Profile)VEHICLE_BICYCLE, false},
    {"car", (Profile)VEHICLE_CAR, false}, {"lorry", (Profile)VEHICLE_LORRY, false},
    {"transit", PROFILE_FOOT, true},
};

typedef struct {
    PointList points;
    VEC(Text) ids; /* As cells of CSV. */
    json_t *seen;
    size_t longest_id;
} Places;

/* It needs no quotes, and is no formula. */
static bool is_plain(const char *id)
{
    const char *digits = id + (*id == '-');
    return !strpbrk(id, ",;\"\t\r\n") &&
           (!strchr("=+-@ ", *id) || !digits[strspn(digits, "0123456789")]);
}

static bool take_place(void *context, Point at, char **cells, Error *error)
{
    Places *places = context;
    if (!*cells[0])
        return error_set(error, "this place has no id");
    if (json_object_get(places->seen, cells[0]))
        return error_set(error, "two places have the id '%.40s'", cells[0]);
    if (places->points.count == PLACES_MAX)
        return error_set(error, "a matrix takes at most %d places", PLACES_MAX);
    json_object_set_new_nocheck(places->seen, cells[0], json_true());
    Text id = {0};
    if (is_plain(cells[0]))
        text_append(&id, "%s", cells[0]);
    else
        tabulate_csv_text(&id, cells[0]);
    vec_push(&places->ids, id);
    vec_push(&places->points, at);
    places->longest_id = id.count > places->longest_id ? id.count : places->longest_id;
    return true;
}

typedef struct {
    const Matrix *matrix;
    const RideMatrix *rides; /* Or NULL. */
    const Places *places;
    size_t first;
    Router routers[POOL_MAX_THREADS];
    PathTree trees[POOL_MAX_THREADS];
    Text lines[ROWS_AT_ONCE];
} Printing;

static char *put_id(char *to, const Text *id)
{
    to = mempcpy(to, id->items, id->count);
    *to++ = ',';
    return to;
}

/* With printf, the numbers would take longer than the routes. */
static char *put_rounded(char *to, double number)
{
    char digits[DIGITS_MAX], *first = digits + DIGITS_MAX;
    uint64_t left = (uint64_t)llround(number);
    do
        *--first = (char)('0' + left % 10);
    while (left /= 10);
    to = mempcpy(to, first, (size_t)(digits + DIGITS_MAX - first));
    *to++ = ',';
    return to;
}

static void word_rows(void *context, size_t begin, size_t end, int worker)
{
    Printing *printing = context;
    const Places *places = printing->places;
    size_t count = places->points.count;
    PathSums *row = memory_new(count, sizeof *row);
    uint32_t *changes = memory_new(count, sizeof *changes);
    for (size_t i = begin; i < end; i++) {
        size_t from = printing->first + i;
        matrix_row(printing->matrix, &printing->trees[worker], from, row);
        if (printing->rides)
            ride_matrix_row(printing->rides, &printing->routers[worker], from, row, changes);
        Text *lines = &printing->lines[i];
        vec_reserve(lines, count * 2 * (places->longest_id + DIGITS_MAX + 8));
        char *at = lines->items;
        for (size_t to = 0; to < count; to++) {
            at = put_id(put_id(at, &places->ids.items[from]), &places->ids.items[to]);
            if (row[to].seconds < 0)
                at = stpcpy(at, ",,,");
            else
                at = put_rounded(put_rounded(put_rounded(at, row[to].seconds), row[to].metres),
                                 changes[to]);
            at[-1] = '\n';
        }
        lines->count = (size_t)(at - lines->items);
    }
    free(row);
    free(changes);
}

static bool print_matrix(const Matrix *matrix, const RideMatrix *rides, const Places *places,
                         Pool *pool, Error *error)
{
    Printing printing = {matrix, rides, places, .first = 0};
    size_t count = places->points.count;
    bool ok = puts("from_id,to_id,seconds,metres,transfers") >= 0;
    for (; ok && printing.first < count; printing.first += ROWS_AT_ONCE) {
        size_t rows = count - printing.first < ROWS_AT_ONCE ? count - printing.first : ROWS_AT_ONCE;
        pool_run(pool, rows, 2, word_rows, &printing);
        for (const Text *lines = printing.lines; ok && lines < printing.lines + rows; lines++)
            ok = fwrite(lines->items, 1, lines->count, stdout) == lines->count;
    }
    ok = (ok && fflush(stdout) == 0) ||
         error_set(error, "cannot write the matrix: %s", strerror(errno));
    for (size_t i = 0; i < POOL_MAX_THREADS; i++) {
        tree_free(&printing.trees[i]);
        router_free(&printing.routers[i]);
    }
    for (size_t i = 0; i < ROWS_AT_ONCE; i++)
        vec_free(&printing.lines[i]);
    return ok;
}

static void warn_of_unreached(const Matrix *matrix, const Places *places, const char *mode)
{
    size_t count = 0, first = 0;
    for (size_t i = places->points.count; i--;) {
        count += !matrix_reaches(matrix, i);
        first = matrix_reaches(matrix, i) ? first : i;
    }
    if (count)
        log_line("%zu of the places, such as %.*s, have no way for --mode %s within %.0f m", count,
                 (int)places->ids.items[first].count, places->ids.items[first].items, mode,
                 MATRIX_REACH_M);
}

/* The next such minute of a day; or with none, now. */
static int64_t departure_tick(const World *world, int minute)
{
    int64_t tick = minute < 0 ? world_tick(world) : tick_today(world, minute);
    return tick + (tick < world_tick(world) ? world->world.day_ticks[0] : 0);
}

/* Runs the town on to the departure; or with none, empties its roads of delay. */
static bool set_traffic(Runner *runner, int minute, Error *error)
{
    World *world = runner->world;
    for (uint32_t road = 0; minute < 0 && road < world->network.roads.count; road++)
        routing_set_delay(world, road, 0);
    int64_t until = departure_tick(world, minute), began = world_tick(world);
    while (world_tick(world) < until) {
        progress_report(cli_progress(), "Running to the departure",
                        (double)(world_tick(world) - began) / (double)(until - began));
        if (!runner_tick(runner, error))
            return false;
    }
    return true;
}

static bool answer(Runner *runner, const char *path, size_t mode, int minute, Error *error)
{
    Places places = {.seen = json_object()};
    PointFile file = {{"id"}, .required = 1, .take = take_place, .context = &places};
    Matrix *matrix = NULL;
    if (point_file_read(&file, path, runner->world, cli_progress(), error) &&
        (modes[mode].rides || set_traffic(runner, minute, error)))
        matrix = matrix_new(runner->world, modes[mode].profile, points_of(&places.points), error);
    bool ok = matrix;
    if (matrix) {
        warn_of_unreached(matrix, &places, modes[mode].name);
        RideMatrix rides = {0};
        if (modes[mode].rides)
            rides = ride_matrix_new(runner->world, points_of(&places.points),
                                    departure_tick(runner->world, minute));
        ok = print_matrix(matrix, rides.world ? &rides : NULL, &places, sim_pool(runner->sim),
                          error);
        ride_matrix_free(&rides);
        matrix_free(matrix);
    }
    FOR_EACH (id, &places.ids)
        vec_free(id);
    vec_free(&places.ids);
    vec_free(&places.points);
    json_decref(places.seen);
    return ok;
}

static ExitStatus run(Call *call)
{
    const char *mode_name = "", *depart = NULL;
    int64_t threads;
    const Option options[] = {
        {"mode", "MODE", "walk, bicycle, car, lorry or transit", OPTION_TEXT, .value = &mode_name},
        {"depart", "HH:MM", "in the traffic of that time, instead of on empty roads", OPTION_TEXT,
         .value = &depart},
        cli_threads_option(&threads),
        {0},
    };
    if (!cli_parse(call, options))
        return call->status;
    size_t mode = 0;
    while (mode < COUNT_OF(modes) && strcasecmp(modes[mode].name, mode_name) != 0)
        mode++;
    if (mode == COUNT_OF(modes))
        return cli_misuse(call, "matrix needs --mode walk, bicycle, car, lorry or transit");
    if (call->json)
        return cli_misuse(call, "matrix prints CSV, and has no --json");
    struct tm clock = {.tm_min = -1};
    const char *rest = depart ? strptime(depart, "%H:%M", &clock) : "";
    if (!rest || *rest)
        return cli_misuse(call, "--depart takes a time of day such as 08:30, not '%.40s'", depart);

    Town town;
    Error error;
    if (!town_open(&town, call->operands.items[0], SAVE_READ, cli_progress(), &error))
        return cli_fail(&error);
    Runner runner = runner_new(town.world, (int)threads);
    bool ok =
        answer(&runner, call->operands.items[1], mode, clock.tm_hour * 60 + clock.tm_min, &error);
    runner_free(&runner);
    town_close(&town);
    return ok ? EXIT_DONE : cli_fail(&error);
}

const Subcommand matrix_subcommand = {
    .name = "matrix",
    .operands = "SAVE PLACES.csv",
    .summary = "Print the travel times between places, as CSV.",
    .details = "The places have the columns id, lon and lat. The result has from_id, to_id, "
               "seconds, metres and transfers, the last three empty where there is no way. "
               "--depart runs a copy of the town on to that time; the save is not changed. By "
               "transit, times are the timetable's from then, or from the town's present, waits "
               "included; where walking is sooner, they are the walk's.",
    .examples = EXAMPLES({"By bicycle.", "borough matrix town.db places.csv --mode bicycle"},
                         {"By car in the morning's traffic.",
                          "borough matrix town.db places.csv --mode car --depart 08:00"}),
    .min_operands = 2,
    .max_operands = 2,
    .run = run,
};
