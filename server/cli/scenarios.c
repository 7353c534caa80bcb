#include "cli/cli.h"
#include "common/json_each.h"
#include "lab/scenario/script.h"
#include <assert.h>

/* Each has a name, a title and what it is about. */
static json_t *describe_all(void)
{
    json_t *list = json_array();
    for (size_t i = 0; script_shipped_name(i); i++) {
        const char *name = script_shipped_name(i);
        ScriptSource source;
        Script script = {0};
        Error error;
        script_shipped(&source, name);
        bool sound = script_parse(&script, &source, (Settings){0}, &error);
        assert(sound);
        json_array_append_new(list, json_pack("{ss ss ss}", "name", name, "title", script.title,
                                              "about", script.about));
        script_free(&script);
        script_source_free(&source);
    }
    return list;
}

void cli_add_scenarios(Help *help, const char *place)
{
    json_t *list = describe_all();
    help_add_list(help, "Scenarios", place);
    JSON_EACH (scenario, list)
        help_add_entry(help, json_text_at(scenario, "name"), json_text_at(scenario, "about"));
    json_decref(list);
}

static void list_scenarios(Help *help)
{
    cli_add_scenarios(help, "NAME");
}

static ExitStatus run(Call *call)
{
    if (!cli_parse(call, NULL))
        return call->status;
    if (call->operands.count) {
        ScriptSource source;
        if (!script_shipped(&source, call->operands.items[0]))
            return cli_misuse(call, "there is no scenario '%.40s'", call->operands.items[0]);
        cli_print(call, json_pack("{ss}", "text", source.text), "%s", source.text);
        script_source_free(&source);
        return EXIT_DONE;
    }
    json_t *list = describe_all();
    Text text = {0};
    JSON_EACH (scenario, list)
        text_append(&text, "%-15s %s\n", json_text_at(scenario, "name"),
                    json_text_at(scenario, "about"));
    cli_print(call, json_pack("{so}", "scenarios", list),
              "%s\nTo play one:  borough new town.db --scenario %s && borough serve town.db\n",
              text.items, script_shipped_name(0));
    vec_free(&text);
    return EXIT_DONE;
}

const Subcommand scenarios_subcommand = {
    .name = "scenarios",
    .operands = "[NAME]",
    .summary = "List the scenarios that come with Borough, or print one's file.",
    .examples =
        EXAMPLES({"Keep one in a file, to change it.", "borough scenarios rush_hour > mine.ini"},
                 {"Found a town by that file.", "borough new town.db --scenario mine.ini"}),
    .max_operands = 1,
    .run = run,
    .add_lists = list_scenarios,
};
