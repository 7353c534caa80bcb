#include "cli/cli.h"
#include "common/file.h"
#include "common/stopwatch.h"
#include "lab/report/html.h"
#include "lab/sweep/results.h"
#include "lab/sweep/trial.h"
#include "lab/sweep/worker_pool.h"
#include "sql/tabulate.h"
#include <string.h>

typedef struct {
    const Call *call;
    int64_t seeds, days, jobs;
    const char *report, *plots;
    int signals;
    WorkerPool *workers;
    Sweep sweep;
    Results results;
    VEC(int64_t) due; /* The runs that the file lacks. */
    size_t given, ended;
    bool told_of_lock;
} Work;

static bool keep_waiting(void *context)
{
    Work *work = context;
    if (!work->told_of_lock)
        progress_warn(cli_progress(),
                      "waiting for another program, such as sqlite3, to unlock the results");
    work->told_of_lock = true;
    return !cli_signalled(work->signals);
}

static void hand_out(Work *work)
{
    const Sweep *sweep = &work->sweep;
    for (; work->given < work->due.count && worker_pool_has_room(work->workers); work->given++) {
        int64_t run = work->due.items[work->given];
        char *job =
            trial_job(sweep->points.items[sweep_point_of(sweep, run)], sweep_seed_of(sweep, run));
        worker_pool_give(work->workers, run, job);
        free(job);
    }
}

static void show_progress(const Work *work, double left_s)
{
    int64_t runs = sweep_runs(&work->sweep), done = runs - (int64_t)(work->due.count - work->ended);
    char stage[100];
    int size = snprintf(stage, sizeof stage, "%lld of %lld runs", (long long)done, (long long)runs);
    if (work->ended)
        snprintf(stage + size, sizeof stage - (size_t)size, " with about %.0f %s left",
                 most(left_s > 120 ? left_s / 60 : left_s, 1), left_s > 120 ? "min" : "s");
    progress_report(cli_progress(), stage, (double)done / (double)runs);
}

static bool do_runs(Work *work, Error *error)
{
    for (int64_t run = 1; run <= sweep_runs(&work->sweep); run++) {
        if (!results_have(&work->results, run))
            vec_push(&work->due, run);
    }
    worker_pool_share_map(work->workers, &work->sweep.map);
    double began_s = stopwatch_s(), end_s = began_s;
    bool ok = true;
    for (hand_out(work); ok && work->ended < work->due.count;) {
        int64_t run;
        char *outcome = worker_pool_take(work->workers, &run);
        if (outcome) {
            hand_out(work);
            ok = results_record(&work->results, &work->sweep, run, outcome, error);
            end_s = began_s +
                    (stopwatch_s() - began_s) * (double)work->due.count / (double)++work->ended;
        }
        free(outcome);
        show_progress(work, end_s - stopwatch_s());
        ok = ok && !cli_signalled(work->signals);
    }
    return ok && results_catch_up(&work->results, &work->sweep, error);
}

static bool conclude(Work *work, const char *report, Error *error)
{
    json_t *findings = results_summarise(&work->results, error);
    if (!findings ||
        !results_report(&work->results, &work->sweep, findings, report, work->plots, error)) {
        json_decref(findings);
        return false;
    }
    const json_t *failures = json_object_get(json_object_get(findings, "failures"), "rows");
    size_t failed = json_array_size(failures);
    if (failed)
        error_set(error, "%zu of the runs failed, and the table `run` says why; the first: %s",
                  failed, json_string_value(json_array_get(json_array_get(failures, 0), 3)));
    Text text = {0};
    json_t *words = results_in_words(findings);
    tabulate_text(&text, words, SIZE_MAX);
    json_decref(words);
    char shown[4096];
    text_clean(shown, sizeof shown, report);
    json_object_update_new(findings,
                           json_pack("{sI sI sI ss}", "runs", (json_int_t)sweep_runs(&work->sweep),
                                     "new_runs", (json_int_t)work->ended, "failed",
                                     (json_int_t)failed, "report", shown));
    cli_print(work->call, findings, "%sWrote %s\n", text.items, shown);
    vec_free(&text);
    return failed == 0;
}

static bool lead(Work *work, Error *error)
{
    const char *out = work->call->operands.items[1];
    char *folder = path_folder(out), *stem = path_stem(out);
    char *report =
        work->report ? text_format("%s", work->report) : text_format("%s%s.html", folder, stem);
    work->results.lock = -1;
    bool ok =
        sweep_read(&work->sweep, work->call->operands.items[0], work->seeds, work->days, error) &&
        (strcmp(report, out) != 0 ||
         error_set(error, "the results and the report need two names")) &&
        report_can_write(report, error) &&
        results_open(&work->results, out, &work->sweep, (LockWait){keep_waiting, work}, error) &&
        do_runs(work, error) && conclude(work, report, error);
    if (!ok && cli_signalled(work->signals))
        error_set(error, "interrupted; the finished runs are kept, and the same command resumes");
    results_close(&work->results);
    sweep_free(&work->sweep);
    vec_free(&work->due);
    free(report);
    free(stem);
    free(folder);
    return ok;
}

static ExitStatus run(Call *call)
{
    Work work = {.call = call, .jobs = cli_cores()};
    const Option options[] = {
        {"seeds", "N", "in place of the file's", OPTION_INT, &work.seeds, 1, 100000},
        {"days", "N", "in place of the file's", OPTION_INT, &work.days, 1, 1000000},
        {"jobs", "N", "runs at once (default: one a core; under mpirun, one a rank)", OPTION_INT,
         &work.jobs, 1, 512},
        {"report", "FILE", "the page of plots (default: RESULTS, ending in .html)", OPTION_TEXT,
         .value = &work.report},
        {"plots", "NAME", "also write each plot as NAME-MEASURE.svg", OPTION_TEXT,
         .value = &work.plots},
        {0},
    };
    if (!cli_parse(call, options))
        return call->status;
    Error error;
    work.workers = worker_pool_join((int)work.jobs, &error);
    if (!work.workers)
        return cli_fail(&error);
    bool ok = true;
    if (worker_pool_leads(work.workers)) {
        work.signals = cli_catch_signals();
        ok = lead(&work, &error);
    } else {
        worker_pool_follow(work.workers);
    }
    worker_pool_leave(work.workers);
    return ok ? EXIT_DONE : cli_fail(&error);
}

const Subcommand sweep_subcommand = {
    .name = "sweep",
    .operands = "SWEEP RESULTS",
    .summary = "Run an experiment over a grid of rules and many seeds, also under mpirun.",
    .details = "SWEEP is a text file of a scenario, the values to try and the measures to take; "
               "see docs/experiments.md. RESULTS is an SQLite file, from which the same command "
               "resumes after an interruption.",
    .examples = EXAMPLES({"Try a study quickly, on all cores.",
                          "borough sweep schools.sweep trial.db --seeds 2 --days 3"},
                         {"Spread the whole of it over many machines.",
                          "mpirun -n 64 borough sweep schools.sweep schools.db"}),
    .min_operands = 2,
    .max_operands = 2,
    .run = run,
};
