#include "base/pool.h"
#include "cli/cli.h"
#include "common/log.h"
#include <popt.h>
#include <sched.h>
#include <stdarg.h>
#include <string.h>

enum {
    OPTIONS_MAX = 32,
    DEFAULT_THREADS_MAX = 8,
};

ExitStatus cli_misuse(const Call *call, const char *format, ...)
{
    char text[400];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    log_line("%s; see `borough %s --help`", text, call->subcommand->name);
    return EXIT_USAGE;
}

int cli_cores(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

Option cli_threads_option(int64_t *threads)
{
    int count = cli_cores();
    *threads = count < DEFAULT_THREADS_MAX ? count : DEFAULT_THREADS_MAX;
    return (Option){"threads",
                    "N",
                    "threads to simulate on; the result is the same (default: one a core)",
                    OPTION_INT,
                    threads,
                    1,
                    POOL_MAX_THREADS};
}

bool cli_set_option(const Option *option, char *text, Error *error)
{
    if (option->type == OPTION_INT)
        return text_to_setting(option->name, text, option->min, option->max, option->value, error);
    if (option->type == OPTION_FLAG)
        return text_to_bool(text ? text : "yes", option->value) ||
               error_set(error, "%s takes yes or no, not '%.40s'", option->name, text);
    if (option->type == OPTION_TEXT)
        *(const char **)option->value = text;
    else
        vec_push((Strings *)option->value, text);
    return true;
}

static bool take_operands(Call *call, poptContext context)
{
    const Subcommand *subcommand = call->subcommand;
    for (const char *operand; (operand = poptGetArg(context));)
        vec_push(&call->operands, text_format("%s", operand));
    if (call->operands.count > subcommand->max_operands)
        cli_misuse(call, "'%.60s' is one argument too many",
                   call->operands.items[subcommand->max_operands]);
    else if (call->operands.count < subcommand->min_operands)
        cli_misuse(call, "%s needs %s", subcommand->name, subcommand->operands);
    else
        return true;
    return false;
}

static void print_help(const Call *call, poptContext context, const Option *options, size_t count)
{
    const Subcommand *subcommand = call->subcommand;
    char *usage = text_format("%s %s", subcommand->name, subcommand->operands);
    Help *help = help_new("borough", subcommand->name, text_trim(usage), subcommand->summary,
                          subcommand->details, subcommand->examples);
    free(usage);
    for (const Option *option = options; option < options + count; option++)
        help_add_option(help, option->name, option->placeholder, option->help);
    if (subcommand->add_lists)
        subcommand->add_lists(help);

    const char *topic = NULL;
    for (const char *operand; (operand = poptGetArg(context));)
        topic = strchr(operand, '=') ? topic : operand;
    if (call->json)
        help_print_json(help, stdout);
    else
        help_print(help, stdout, topic);
}

bool cli_parse(Call *call, const Option *own)
{
    bool help = false;
    Option options[OPTIONS_MAX];
    size_t count = 0;
    for (; own && own->name; own++)
        options[count++] = *own;
    options[count++] =
        (Option){"json", NULL, "print the result as one JSON object", .value = &call->json};
    options[count++] = (Option){"help", NULL, "show this help", .value = &help};

    struct poptOption table[OPTIONS_MAX + 1] = {0};
    for (size_t i = 0; i < count; i++)
        table[i] = (struct poptOption){
            .longName = options[i].name,
            .shortName = options[i].value == &help ? 'h' : '\0',
            .argInfo = options[i].type == OPTION_FLAG ? POPT_ARG_NONE : POPT_ARG_STRING,
            .val = (int)i + 1,
        };

    poptContext context = poptGetContext("borough", call->argc, call->argv, table, 0);
    int found;
    while ((found = poptGetNextOpt(context)) > 0) {
        char *text = poptGetOptArg(context);
        vec_push(&call->texts, text);
        Error error;
        if (!cli_set_option(&options[found - 1], text, &error)) {
            cli_misuse(call, "--%s", error.text);
            break;
        }
    }
    if (found < -1)
        cli_misuse(call, "%.60s: %s", poptBadOption(context, 0), poptStrerror(found));
    help &= found == -1;
    if (help)
        print_help(call, context, options, count);
    bool go_on = found == -1 && !help && take_operands(call, context);
    poptFreeContext(context);
    call->status = help ? EXIT_DONE : EXIT_USAGE;
    return go_on;
}

void cli_free(Call *call)
{
    strings_free(&call->operands);
    strings_free(&call->texts);
}
