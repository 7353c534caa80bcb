#include "cli/cli.h"
#include "found/found.h"
#include "store/save.h"
#include "world/roads.h"

enum {
    DEFAULT_POPULATION = 2000,
    PIECES_LISTED = 5,
};

static bool read_rules(RuleBook *book, const char *path, const Words *settings, Error *error)
{
    rulebook_read_defaults(book);
    if (path && !rulebook_read_file(book, path, error))
        return false;
    FOR_EACH (setting, settings) {
        if (!rulebook_assign(book, *setting, error))
            return false;
    }
    return true;
}

static int longest_first(const void *a, const void *b)
{
    return COMPARE(((const Piece *)b)->length_m, ((const Piece *)a)->length_m);
}

/* Returns the length of all the roads. */
static double describe_pieces(const World *world, Text *text, json_t *list)
{
    size_t count = world->graph.pieces.count;
    Piece *pieces = memory_copy(world->graph.pieces.items, count * sizeof *pieces);
    memory_sort(pieces, count, sizeof *pieces, longest_first);
    double total_m = 0;
    for (size_t i = 0; i < count; i++) {
        Point at = node_point(world, pieces[i].first_node);
        total_m += pieces[i].length_m;
        json_array_append_new(list, json_pack("{sf sf sf}", "length_m", pieces[i].length_m, "x_m",
                                              at.x, "y_m", at.y));
        if (i == 0 && count > 1)
            text_append(text,
                        "\nThe roads are in %zu pieces. People live on the longest, %.1f km; "
                        "these are kept, disconnected:",
                        count, pieces[0].length_m / 1000);
        else if (i > 0 && i <= PIECES_LISTED)
            text_append(text, "\n  %.0f m at %.0f,%.0f", pieces[i].length_m, at.x, at.y);
    }
    if (count > PIECES_LISTED + 1)
        text_append(text, "\n  and %zu shorter", count - PIECES_LISTED - 1);
    free(pieces);
    return total_m;
}

static void report(const Call *call, const World *world)
{
    uint32_t mapped = 0;
    FOR_ROWS (row, &world->building)
        mapped += world->building.osm_id[row] != 0;
    const char *credit = table_text(&world->world.rows, world->world.credit[0]);

    Text pieces_text = {0}, text = {0};
    json_t *pieces = json_array();
    double road_km = describe_pieces(world, &pieces_text, pieces) / 1000;
    text_append(&text, "Founded a town with %.1f km of road, %u buildings", road_km,
                world->building.rows.count);
    if (*credit)
        text_append(&text, " (%u from the map)", mapped);
    text_append(&text, ", %u companies and %u school%s.%s", world->company.rows.count,
                world->school.rows.count, world->school.rows.count == 1 ? "" : "s",
                pieces_text.count ? pieces_text.items : "");
    if (*credit)
        text_append(&text, "\nMap data %s, under the Open Database License.", credit);

    cli_print_state(call, world,
                    json_pack("{sf so si si si si ss?}", "road_km", road_km, "pieces", pieces,
                              "buildings", world->building.rows.count, "mapped_buildings", mapped,
                              "companies", world->company.rows.count, "schools",
                              world->school.rows.count, "credit", *credit ? credit : NULL),
                    text.items);
    vec_free(&pieces_text);
    vec_free(&text);
}

static ExitStatus found(const Call *call, const Founding *founding)
{
    const char *path = call->operands.items[0];
    Error error;
    World *world =
        save_can_create(path, &error) ? found_town(founding, cli_progress(), &error) : NULL;
    bool ok = world && save_create(path, world, world, cli_progress(), &error);
    if (ok)
        report(call, world);
    world_free(world);
    return ok ? EXIT_DONE : cli_fail(&error);
}

static ExitStatus run(Call *call)
{
    RuleBook rules = {0};
    Founding founding = {.seed = 1, .rules = &rules};
    int64_t population = DEFAULT_POPULATION;
    const char *rules_path = NULL;
    Words settings = {0};
    const Option options[] = {
        {"map", "FILE", "an .osm, .osm.gz or .osm.pbf map (default: a generated plan)", OPTION_TEXT,
         .value = &founding.map_path},
        {"population", "N", "the first residents (default: 2000)", OPTION_INT, &population, 0,
         FOUNDERS_MAX},
        {"seed", "N", "another seed gives another town (default: 1)", OPTION_INT, &founding.seed, 0,
         INT64_MAX},
        {"rules", "FILE", "rules that change or add to those of `borough rules`", OPTION_TEXT,
         .value = &rules_path},
        {"set", "SECTION.KEY=VALUE", "one rule; may be repeated", OPTION_TEXTS, .value = &settings},
        {0},
    };

    ExitStatus status;
    Error error;
    if (!cli_parse(call, options)) {
        status = call->status;
    } else if (!read_rules(&rules, rules_path, &settings, &error)) {
        status = cli_fail(&error);
    } else {
        founding.population = (uint32_t)population;
        status = found(call, &founding);
    }
    rulebook_free(&rules);
    vec_free(&settings);
    return status;
}

const Subcommand new_subcommand = {
    .name = "new",
    .operands = "SAVE",
    .summary = "Found a town, on a real map or a generated one.",
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
