#include "cli/paired_options.h"

Option paired_runs_option(PairedOptions *options, int64_t least_runs)
{
    options->runs = RUNS_FOR_A_VERDICT;
    return (Option){"runs",
                    "N",
                    "how many pairs of runs; fewer give no verdict (default: 5)",
                    OPTION_INT,
                    &options->runs,
                    least_runs,
                    PAIRED_RUNS_MAX};
}

Option paired_map_option(PairedOptions *options)
{
    return (Option){"map", "FILE", "a .png, .svg or .geojson map of the changes in traffic",
                    OPTION_TEXT, .value = &options->map};
}

Option paired_force_option(PairedOptions *options)
{
    return (Option){"force", NULL, "replace that map if it exists", .value = &options->force};
}

static bool prepare(const PairedOptions *options, Export *export, Error *error)
{
    *export = (Export){.replace = options->force};
    return export_format_of(options->map, &export->format, error) &&
           export_can_write(export, options->map, error);
}

bool paired_map_can_write(const PairedOptions *options, Error *error)
{
    return !options->map || prepare(options, &(Export){0}, error);
}

bool paired_map_write(const PairedOptions *options, const PairedRuns *runs, Error *error)
{
    if (!options->map)
        return true;
    Export export;
    if (!prepare(options, &export, error))
        return false;
    volume_changes_map(&runs->volumes, &export);
    bool ok = export_write(&export, runs->volumes.town, options->map, error);
    free(export.changes);
    export_finish();
    return ok;
}
