/* Lines of commands. Each must survive the journal, and leave the town sound. */
#include "protocol/command_line.h"
#include "run/orders.h"
#include "tests/fuzz/fuzzing.h"
#include "view/questions.h"
#include <string.h>

static void check_round_trip(const Command *command)
{
    Error error;
    Command again;
    char *json = command_to_json(command);
    must(command_from_json(&again, command_info(command->kind)->name, json, &error), &error);
    char *second = command_to_json(&again);
    error_set(&error, "%s came back as %s", json, second);
    must(strcmp(json, second) == 0, &error);
    free(second);
    free(json);
}

/* The town is copied only once something is going to change it. */
static void obey(const Command *command, Player player, World **changed)
{
    const World *world = *changed ? *changed : sample_town();
    Outcome outcome;
    Text answer = {0};
    if (command_handler(command) == HANDLER_QUESTION) {
        question_answer(world, command, &answer, &outcome.error);
    } else if (order_changes_town(command, &outcome.error) &&
               command_check(world, player, command, &outcome)) {
        *changed = *changed ? *changed : sample_town_copy();
        must(command_run(*changed, &(Controls){0}, player, command, &outcome), &outcome.error);
    }
    vec_free(&answer);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = input_text(data, size), *rest = text;
    World *changed = NULL;
    for (char *line; (line = command_list_next(&rest));) {
        bool steward = *line == '@';
        CommandLine words;
        Command command;
        Error error;
        if (command_line_split(&words, line + steward, &error) &&
            command_parse(&command, words.name, words.arguments, &error)) {
            check_round_trip(&command);
            obey(&command, steward ? (Player){"Ann", ROLE_STEWARD} : (Player){HOST_NAME, ROLE_HOST},
                 &changed);
        }
        command_line_free(&words);
    }
    if (changed)
        run_and_free(changed);
    free(text);
    return 0;
}
