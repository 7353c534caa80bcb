#include "cli/cli.h"
#include "common/log.h"
#include "common/stopwatch.h"
#include "world/hash.h"
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

#define QUIET_S 0.5
#define BAR_EVERY_S 0.1
#define LINE_EVERY_S 2.0

enum {
    BAR_WIDTH = 30
};

static struct {
    Progress progress;
    double next_s;
    bool bar_showing;
} meter;

static void show_progress(Progress *progress, const char *stage, double share)
{
    (void)progress;
    if (stopwatch_s() < meter.next_s)
        return;
    meter.bar_showing = isatty(STDERR_FILENO);
    meter.next_s = stopwatch_s() + (meter.bar_showing ? BAR_EVERY_S : LINE_EVERY_S);
    share = clamp(share, 0, 1);
    if (meter.bar_showing)
        fprintf(stderr, "\r\033[K[%-*.*s] %3.0f%% %s", BAR_WIDTH, (int)(share * BAR_WIDTH),
                "==============================", share * 100, stage);
    else
        fprintf(stderr, "%s: %.0f%%\n", stage, share * 100);
}

static void clear_bar(void)
{
    if (meter.bar_showing)
        fputs("\r\033[K", stderr);
    meter.bar_showing = false;
}

static void show_warning(Progress *progress, const char *text)
{
    (void)progress;
    clear_bar();
    log_line("%s", text);
}

Progress *cli_progress(void)
{
    if (!meter.progress.report)
        meter.next_s = stopwatch_s() + QUIET_S;
    meter.progress = (Progress){show_progress, show_warning};
    return &meter.progress;
}

ExitStatus cli_fail(const Error *error)
{
    log_line("%s", error->text);
    return EXIT_REFUSED;
}

void cli_print(const Call *call, json_t *object, const char *format, ...)
{
    clear_bar();
    if (call->json) {
        json_dumpf(object, stdout, JSON_REAL_PRECISION(10));
        putchar('\n');
    } else {
        va_list args;
        va_start(args, format);
        vprintf(format, args);
        va_end(args);
    }
    fflush(stdout);
    json_decref(object);
}

ExitStatus cli_refuse(const Call *call, const Error *error)
{
    cli_print(call, json_pack("{sb ss}", "ok", false, "error", error->text), "%s", "");
    return cli_fail(error);
}

void cli_print_state(const Call *call, const World *world, json_t *more, const char *what)
{
    json_t *state = json_pack("{sI sI sI ss}", "tick", (json_int_t)world_tick(world), "day",
                              (json_int_t)world_day(world), "population",
                              (json_int_t)world->person.rows.count, "hash", world_hash(world).hex);
    if (more)
        json_object_update_new(state, more);
    cli_print(call, state, "%s\nDay %u, %02u:%02u (tick %lld), population %u, hash %s\n", what,
              world_day(world), world_minute(world) / 60, world_minute(world) % 60,
              (long long)world_tick(world), world->person.rows.count,
              json_string_value(json_object_get(state, "hash")));
}
