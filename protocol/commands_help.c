#include "protocol/commands_help.h"
#include "protocol/commands.h"

static void add_parameter(Help *help, const Parameter *parameter)
{
    static const char *const yes_no[] = {"yes", "no"};
    if (parameter->choices)
        help_add_argument(help, parameter->name, parameter->help, parameter->choices->values,
                          (size_t)parameter->choices->count);
    else
        help_add_argument(help, parameter->name, parameter->help, yes_no,
                          parameter->type == PARAMETER_BOOL ? COUNT_OF(yes_no) : 0);
}

void help_add_commands(Help *help)
{
    help_add_list(help, "Commands", "COMMAND");
    for (CommandKind kind = 0; kind < COMMAND_KINDS; kind++) {
        const CommandInfo *info = command_info(kind);
        Text usage = {0};
        command_usage(&usage, kind);
        char *text = text_format("%s%s", info->help, info->role == ROLE_HOST ? " Host only." : "");
        help_add_entry(help, usage.items, text);
        FOR_EACH (parameter, info)
            add_parameter(help, parameter);
        free(text);
        vec_free(&usage);
    }
}
