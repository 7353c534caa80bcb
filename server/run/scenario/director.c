#include "run/scenario/director.h"
#include "common/json_each.h"
#include "game/briefing.h"
#include "protocol/command_line.h"
#include "run/orders.h"
#include "run/scenario/evaluator.h"
#include "sql/tabulate.h"
#include "world/society.h"
#include <poll.h>
#include <string.h>

static const Player host = {HOST_NAME, ROLE_HOST};

typedef enum {
    SCOPE_NONE,
    SCOPE_TIMES, /* Only the cues that wait for no condition. */
    SCOPE_ALL,
} Scope;

struct Director {
    Evaluator *evaluator;
    Scope wanted; /* Of the next review. */

    /* The review under way. */
    Scope scope;
    int64_t minute; /* When it began, so that no deadline overtakes the goals of its moment. */
    Row row;        /* Cues are never removed. */
    bool asking;    /* The evaluator has that row's queries. */
    bool due;       /* They include its condition. */
};

/* One call's work on a town. */
typedef struct {
    World *world;
    bool ok;
    Error *error;
} Review;

Director *director_new(void)
{
    return memory_copy(&(Director){.evaluator = evaluator_new()}, sizeof(Director));
}

void director_free(Director *director)
{
    evaluator_free(director->evaluator);
    free(director);
}

static void complain(Review *review, Row row, const char *trouble)
{
    if (review->ok)
        error_set(review->error, "the scenario's %s '%s': %s",
                  enum_cue_kind.values[review->world->cue.kind[row]],
                  text_of(review->world, cue, name, row), trouble);
    review->ok = false;
}

/* Values go in after the line is split, so that each stays one value whatever it holds. */
static bool run_line(World *world, const char *line, const json_t *columns, const json_t *cells,
                     Error *error)
{
    CommandLine words;
    char *values[COMMAND_MAX_ARGUMENTS];
    bool ok = command_line_split(&words, line, error);
    for (size_t i = 0; i < words.arguments.count; i++) {
        values[i] = text_format("%s", words.storage[i].value);
        JSON_EACH (column, columns) {
            Text cell = {0};
            tabulate_cell(&cell, json_array_get(cells, column_index));
            char *filled = text_fill(values[i], json_text(column), cell.items);
            vec_free(&cell);
            free(values[i]);
            values[i] = filled;
        }
        words.storage[i].value = values[i];
    }
    Command command;
    ok = ok && command_parse(&command, words.name, words.arguments, error) &&
         order_changes_town(&command, error) && order_run(world, host, &command, error);
    for (size_t i = 0; i < words.arguments.count; i++)
        free(values[i]);
    command_line_free(&words);
    return ok;
}

static void run_commands(Review *review, Row row, const json_t *columns, const json_t *cells)
{
    char *commands = text_format("%s", text_of(review->world, cue, commands, row)),
         *rest = commands;
    Error trouble;
    for (char *line; (line = strsep(&rest, "\n"));) {
        if (*line && !run_line(review->world, line, columns, cells, &trouble))
            complain(review, row, trouble.text);
    }
    free(commands);
}

/* `table` is what for_each gave. */
static void bring_about(Review *review, Row row, const json_t *table)
{
    const CueTable *cue = &review->world->cue;
    Error trouble;
    Command command = {COMMAND_cue, .as.cue.id = cue->rows.id[row]};
    if (!order_run(review->world, host, &command, &trouble))
        complain(review, row, trouble.text);
    if (!cue->for_each[row].size)
        run_commands(review, row, NULL, NULL);
    JSON_EACH (cells, json_object_get(table, "rows"))
        run_commands(review, row, json_object_get(table, "columns"), cells);
}

static int64_t minute_of(const World *world)
{
    return (int64_t)world_day(world) * 1440 + world_minute(world);
}

static bool is_open(const World *world, Row row)
{
    const CueTable *cue = &world->cue;
    bool over = cue->kind[row] != CUE_EVENT && world->scenario.outcome[0] != SCENARIO_PLAYING;
    return !cue->done[row] && !over && cue_has_its_turn(cue, row);
}

/* Whether only its condition, if it has one, stands in its way. */
static bool is_due(const World *world, Row row, Scope scope, int64_t minute)
{
    return is_open(world, row) && minute >= world->cue.from_min[row] &&
           (scope == SCOPE_ALL || !world->cue.condition[row].size);
}

/* Returns whether there is anything to ask. */
static bool ask(Director *director, const World *world)
{
    Row row = director->row;
    bool due = director->due, gauges = director->scope == SCOPE_ALL && is_open(world, row);
    CueQueries queries = {gauges ? text_of(world, cue, gauge, row) : "",
                          due ? text_of(world, cue, condition, row) : "",
                          due ? text_of(world, cue, for_each, row) : ""};
    if (!*queries.gauge && !*queries.condition && !*queries.for_each)
        return false;
    evaluator_ask(director->evaluator, queries);
    return true;
}

static void take_answer(Review *review, Row row, Scope scope, const json_t *answer)
{
    CueTable *cue = &review->world->cue;
    const json_t *reading = json_object_get(answer, "reading");
    if (scope == SCOPE_ALL) {
        cue->gauged[row] = reading != NULL;
        cue->reading[row] = json_number_value(reading);
    }
    const char *trouble = json_text_at(answer, "trouble");
    if (!*trouble) {
        cue->broken[row] = false;
    } else if (!cue->broken[row]) {
        /* Only a call's first trouble is heard, so another's is told the next time. */
        cue->broken[row] = review->ok;
        complain(review, row, trouble);
    }
}

/* Returns false while the row's answer is awaited. */
static bool review_cue(Director *director, Review *review)
{
    Row row = director->row;
    bool due = is_due(review->world, row, director->scope, director->minute);
    if (!director->asking) {
        director->due = due;
        if (!ask(director, review->world)) {
            if (due)
                bring_about(review, row, NULL);
            return true;
        }
    }
    json_t *answer = evaluator_answer(director->evaluator, review->world);
    director->asking = !answer;
    if (!answer)
        return false;
    take_answer(review, row, director->scope, answer);
    /* Meanwhile the host may have brought about this cue, or the one that it follows. */
    if (director->due && due && json_is_true(json_object_get(answer, "holds")))
        bring_about(review, row, json_object_get(answer, "table"));
    json_decref(answer);
    return true;
}

static void advance(Director *director, Review *review)
{
    const World *world = review->world;
    const Table *cues = &world->cue.rows;
    while (director->asking || director->wanted != SCOPE_NONE) {
        if (!director->asking) {
            director->scope = director->wanted;
            director->wanted = SCOPE_NONE;
            director->minute = minute_of(world);
            director->row = table_next(cues, 0);
        }
        for (; director->row < cues->end; director->row = table_next(cues, director->row + 1)) {
            if (!review_cue(director, review))
                return;
        }
    }
}

bool director_advance(Director *director, World *world, Error *error)
{
    Review review = {world, true, error};
    advance(director, &review);
    return review.ok;
}

int director_socket(const Director *director)
{
    return director->asking ? evaluator_socket(director->evaluator) : -1;
}

void director_request_review(Director *director)
{
    director->wanted = SCOPE_ALL;
}

bool director_note_tick(Director *director, const World *world)
{
    bool minute_begins =
        (uint64_t)world->world.day_tick[0] * 1440 % world->world.day_ticks[0] < 1440;
    if (world->scenario.rows.count == 0 || !minute_begins)
        return false;
    if (world_hour_begins(world)) {
        director_request_review(director);
        return true;
    }
    FOR_ROWS (row, &world->cue) {
        if (is_due(world, row, SCOPE_TIMES, minute_of(world))) {
            director->wanted = director->wanted == SCOPE_ALL ? SCOPE_ALL : SCOPE_TIMES;
            return true;
        }
    }
    return false;
}

bool director_finish(Director *director, World *world, Error *error)
{
    Review review = {world, true, error};
    for (advance(director, &review); director->asking; advance(director, &review))
        poll(&(struct pollfd){director_socket(director), POLLIN, 0}, 1, -1);
    return review.ok;
}

bool director_review(Director *director, World *world, Error *error)
{
    director_request_review(director);
    return director_finish(director, world, error);
}
