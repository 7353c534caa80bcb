#include "lab/scenario/director.h"
#include "lab/json_each.h"
#include "lab/orders.h"
#include "lab/outline.h"
#include "lab/scenario/briefing.h"
#include "lab/sql/mirror.h"
#include "lab/sql/tabulate.h"
#include "world/society.h"
#include <string.h>

enum {
    FOR_EACH_MAX_ROWS = 200
};

static const Player host = {HOST_NAME, ROLE_HOST};

struct Director {
    Mirror *mirror; /* Made for the first query. */
};

/* One look at a town. */
typedef struct {
    Director *director;
    World *world;
    bool ok;
    Error *error;
} Review;

Director *director_new(void)
{
    return memory_new(1, sizeof(Director));
}

void director_free(Director *director)
{
    mirror_free(director->mirror);
    free(director);
}

static void complain(Review *review, Row row, const Error *trouble)
{
    if (review->ok)
        error_set(review->error, "the scenario's %s '%s': %s",
                  enum_cue_kind.values[review->world->cue.kind[row]],
                  text_of(review->world, cue, name, row), trouble->text);
    review->ok = false;
}

static json_t *ask(Review *review, Row row, Span sql, size_t rows)
{
    CueTable *cue = &review->world->cue;
    if (!review->director->mirror)
        review->director->mirror = mirror_new();
    Error trouble;
    json_t *table = mirror_query(review->director->mirror, review->world,
                                 table_text(&cue->rows, sql), MIRROR_PRESENT, rows, &trouble);
    if (!table) {
        cue->broken[row] = true;
        complain(review, row, &trouble);
    }
    return table;
}

/* False if the query gives no number. */
static bool ask_number(Review *review, Row row, Span sql, double *value)
{
    json_t *table = ask(review, row, sql, 1);
    const json_t *cell = json_array_get(json_array_get(json_object_get(table, "rows"), 0), 0);
    bool found = json_is_number(cell);
    *value = json_number_value(cell);
    json_decref(table);
    return found;
}

/* Values go in after the line is split, so that each stays one value whatever it holds. */
static bool run_line(World *world, const char *line, const json_t *columns, const json_t *cells,
                     Error *error)
{
    Order order;
    char *values[COMMAND_MAX_ARGUMENTS];
    bool ok = order_split(&order, line, error);
    for (size_t i = 0; i < order.arguments.count; i++) {
        values[i] = text_format("%s", order.storage[i].value);
        JSON_EACH(column, columns)
        {
            Text cell = {0};
            tabulate_cell(&cell, json_array_get(cells, column_index));
            char *filled = text_fill(values[i], json_text(column), cell.items);
            vec_free(&cell);
            free(values[i]);
            values[i] = filled;
        }
        order.storage[i].value = values[i];
    }
    Command command;
    ok = ok && command_parse(&command, order.name, order.arguments, error) &&
         order_changes_town(&command, error) && order_run(world, host, &command, error);
    for (size_t i = 0; i < order.arguments.count; i++)
        free(values[i]);
    order_free(&order);
    return ok;
}

static void run_commands(Review *review, Row row, const json_t *columns, const json_t *cells)
{
    char *commands = text_format("%s", text_of(review->world, cue, commands, row)),
         *rest = commands;
    Error trouble;
    for (char *line; (line = strsep(&rest, "\n"));) {
        if (*line && !run_line(review->world, line, columns, cells, &trouble))
            complain(review, row, &trouble);
    }
    free(commands);
}

static void bring_about(Review *review, Row row)
{
    const CueTable *cue = &review->world->cue;
    Error trouble;
    Command command = {COMMAND_cue, .as.cue.id = cue->rows.id[row]};
    if (!order_run(review->world, host, &command, &trouble))
        complain(review, row, &trouble);
    if (!cue->for_each[row].size) {
        run_commands(review, row, NULL, NULL);
        return;
    }
    json_t *table = ask(review, row, cue->for_each[row], FOR_EACH_MAX_ROWS);
    JSON_EACH(cells, json_object_get(table, "rows"))
    run_commands(review, row, json_object_get(table, "columns"), cells);
    json_decref(table);
}

static bool look(Director *director, World *world, bool with_queries, Error *error)
{
    CueTable *cue = &world->cue;
    Review review = {director, world, true, error};
    int64_t minute = (int64_t)world_day(world) * 1440 + world_minute(world);
    FOR_ROWS (row, cue) {
        bool over = cue->kind[row] != CUE_EVENT && world->scenario.outcome[0] != SCENARIO_PLAYING;
        if (cue->done[row] || cue->broken[row] || over || !cue_has_its_turn(cue, row))
            continue;
        if (with_queries && cue->gauge[row].size)
            cue->gauged[row] = ask_number(&review, row, cue->gauge[row], &cue->reading[row]);
        double holds;
        if (minute >= cue->from_min[row] &&
            (!cue->condition[row].size ||
             (with_queries && ask_number(&review, row, cue->condition[row], &holds) && holds != 0)))
            bring_about(&review, row);
    }
    return review.ok;
}

bool director_follow_tick(Director *director, World *world, Error *error)
{
    if (world->scenario.rows.count == 0)
        return true;
    bool minute_begins =
        (uint64_t)world->world.day_tick[0] * 1440 % world->world.day_ticks[0] < 1440;
    return !minute_begins || look(director, world, world_hour_begins(world), error);
}

bool director_review(Director *director, World *world, Error *error)
{
    return world->scenario.rows.count == 0 || look(director, world, true, error);
}
