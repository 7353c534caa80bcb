#include "cli/cli.h"
#include "lab/scenario/script.h"

static bool describe(const char *name, json_t *list, Text *text, Error *error)
{
    ScriptSource source;
    Script script = {0};
    script_shipped(&source, name);
    bool ok = script_parse(&script, &source, (Settings){0}, error);
    if (ok) {
        json_array_append_new(list, json_pack("{ss ss ss}", "name", name, "title", script.title,
                                              "about", script.about));
        text_append(text, "%-15s %s\n", name, script.about);
    }
    script_free(&script);
    script_source_free(&source);
    return ok;
}

static ExitStatus run(Call *call)
{
    if (!cli_parse(call, NULL))
        return call->status;
    Error error;
    if (call->operands.count) {
        ScriptSource source;
        if (!script_shipped(&source, call->operands.items[0]))
            return cli_misuse(call, "there is no scenario '%.40s'", call->operands.items[0]);
        cli_print(call, json_pack("{ss}", "text", source.text), "%s", source.text);
        script_source_free(&source);
        return EXIT_DONE;
    }
    json_t *list = json_array();
    Text text = {0};
    bool ok = true;
    for (size_t i = 0; ok && script_shipped_name(i); i++)
        ok = describe(script_shipped_name(i), list, &text, &error);
    if (ok)
        cli_print(call, json_pack("{sO}", "scenarios", list),
                  "%s\nTo play one:  borough new town.db --scenario %s && borough serve town.db\n",
                  text.items, script_shipped_name(0));
    json_decref(list);
    vec_free(&text);
    return ok ? EXIT_DONE : cli_fail(&error);
}

const Subcommand scenarios_subcommand = {
    .name = "scenarios",
    .operands = "[NAME]",
    .summary = "List the scenarios that come with Borough, or print one's file.",
    .max_operands = 1,
    .run = run,
};
