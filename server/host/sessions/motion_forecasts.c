#include "host/sessions/motion_forecasts.h"
#include "common/json_each.h"
#include "host/sessions/query_job.h"
#include "lab/study/effects.h"
#include "sql/effect_table.h"
#include <stdio.h>
#include <string.h>
#include <sys/eventfd.h>

static MotionForecast *find(const Server *server, Id motion)
{
    FOR_EACH (forecast, &server->motion_forecasts) {
        if (forecast->motion == motion)
            return forecast;
    }
    return NULL;
}

static void forget_old(Server *server)
{
    size_t kept = 0;
    FOR_EACH (forecast, &server->motion_forecasts) {
        if (find_of(server->town->world, motion, forecast->motion) != NO_ROW)
            server->motion_forecasts.items[kept++] = *forecast;
        else
            free(forecast->words);
    }
    server->motion_forecasts.count = kept;
}

static void ask(Server *server, Row motion)
{
    const World *world = server->town->world;
    Command command;
    WhatIfCommand *what_if = COMMAND_INIT(&command, what_if);
    what_if->days = world->rules->council.forecast_days;
    snprintf(what_if->sketch, sizeof what_if->sketch, "set_law law=%s percent=%d",
             enum_law.values[world->motion.law[motion]], world->motion.percent[motion]);
    QueryJob *job = query_job_new(server, NULL, 0, &command);
    job->motion = world->motion.rows.id[motion];
    vec_push(&server->query_jobs, job);
}

void motion_forecasts_advance(Server *server)
{
    const World *world = server->town->world;
    bool busy = false;
    forget_old(server);
    FOR_EACH (job, &server->query_jobs)
        busy |= (*job)->motion != 0;
    FOR_ROWS (row, &world->motion) {
        Id id = world->motion.rows.id[row];
        if (world->motion.state[row] != MOTION_OPEN || !world->rules->council.forecast_days)
            continue;
        if (!find(server, id))
            vec_push(&server->motion_forecasts,
                     (MotionForecast){id, text_format("Being worked out"), false});
        if (!busy && !find(server, id)->asked) {
            busy = find(server, id)->asked = true;
            ask(server, row);
        }
    }
}

void motion_forecast_word(Text *words, const json_t *table)
{
    json_int_t days = json_int_at(table, "days");
    const char *between = "";
    text_append(words, "After %d day%s: ", (int)days, days == 1 ? "" : "s");
    JSON_EACH (row, json_object_get(table, "rows")) {
        const char *unit = json_text(json_array_get(row, EFFECT_UNIT)),
                   *verdict = json_text(json_array_get(row, EFFECT_VERDICT));
        double change = json_number_value(json_array_get(row, EFFECT_DIFFERENCE));
        if (strcmp(json_text(json_array_get(row, EFFECT_SECTION)), "town") != 0 ||
            (strcmp(verdict, "better") != 0 && strcmp(verdict, "worse") != 0))
            continue;
        text_append(words, "%s%s %c%s%.*f%s", between,
                    json_text(json_array_get(row, EFFECT_MEASURE)), change > 0 ? '+' : '-',
                    strcmp(unit, "$") == 0 ? "$" : "",
                    fabs(change) < 100 && change != round(change), fabs(change),
                    strcmp(unit, "s") == 0 ? " s" : "");
        between = ", ";
    }
    if (!*between)
        text_append(words, "%s",
                    json_int_at(table, "runs") < RUNS_FOR_A_VERDICT
                        ? "there was time for too few runs to tell"
                        : "no clear change");
}

void motion_forecast_keep(Server *server, Id motion, bool ok, const char *words)
{
    MotionForecast *forecast = find(server, motion);
    if (!forecast)
        return;
    eventfd_write(server->wake, 1); /* For the next one. */
    free(forecast->words);
    forecast->words = text_format("%s%s", ok ? "" : "None could be made: ", words);
}

void motion_forecasts_tell(const Server *server, Text *text)
{
    FOR_EACH (forecast, &server->motion_forecasts)
        text_append(text, "Forecast for motion %u: %s\n", forecast->motion, forecast->words);
}

void motion_forecasts_free(Server *server)
{
    FOR_EACH (forecast, &server->motion_forecasts)
        free(forecast->words);
    vec_free(&server->motion_forecasts);
}
