/* Prints the reference part of docs/save.md or docs/protocol.md, from the declarations. */
#include "protocol/wire.h"
#include "store/layout.h"
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static void print_column(const Column *column)
{
    Text meaning = {0};
    layout_describe(&meaning, column);
    if (column->type == COLUMN_LEVELS)
        printf("| `%s_1` … `%s_%zu` | ", column->name, column->name, column->size);
    else
        printf("| `%s` | ", column->name);
    if (column->type == COLUMN_REF)
        printf("[%s](#%s)", table_info(column->target)->name, table_info(column->target)->name);
    else
        printf("%s", layout_type(column));
    printf("%s | %s |\n", column->optional ? " or NULL" : "", meaning.items);
    vec_free(&meaning);
}

static void print_save(void)
{
    static const char *const kinds[] = {"State", "History", "Access"};
    puts("## Views\n\n| View | Holds |\n|---|---|");
    for (const ViewInfo *view = all_views; view->name; view++)
        printf("| `%s` | %s |\n", view->name, view->help);
    for (TableKind kind = TABLE_STATE; kind <= TABLE_ACCESS; kind++) {
        printf("\n## %s tables\n", kinds[kind]);
        for (TableId id = 0; id < TABLES; id++) {
            const TableInfo *table = table_info(id);
            if (table->kind != kind)
                continue;
            printf("\n### %s\n\n%s\n\n| Column | Type | Meaning |\n|---|---|---|\n"
                   "| `%s` | INTEGER | The key. |\n",
                   table->name, table->help, table->id_name);
            FOR_EACH (column, table)
                print_column(column);
        }
    }
}

static void print_shape(const Shape *shape, const char *note)
{
    static const char *const types[] = {"int",    "real",      "bool",   "text",
                                        "points", "arguments", "patches"};
    printf("\n### %s%s\n\n%s\n\n| Field | Type | Meaning |\n|---|---|---|\n", shape->name, note,
           shape->help);
    FOR_EACH (field, shape)
        printf("| `%s` | %s | %s |\n", field->name,
               field->choices ? field->choices->name : types[field->type], field->help);
}

static void print_parameter(const Parameter *parameter)
{
    printf("| `%s` | ", parameter->name);
    if (parameter->choices)
        printf("a name of %s", parameter->choices->name);
    else if (parameter->type == PARAMETER_BOOL)
        printf("yes or no");
    else
        printf("%" PRId64 " to %" PRId64 "%s", parameter->min, parameter->max,
               parameter->type == PARAMETER_TEXT     ? " characters"
               : parameter->type == PARAMETER_POINTS ? " points"
               : parameter->type == PARAMETER_REAL   ? ", with decimals"
                                                     : "");
    const char *fallback = parameter->fallback;
    printf(" | %s | %s |\n", !fallback ? "required" : (*fallback ? fallback : "none"),
           parameter->help);
}

static void print_deed(const CommandInfo *info)
{
    printf("\nA deed, placed by");
    const char *joint = "";
    FOR_EACH (parameter, info) {
        if (parameter_is_place(parameter)) {
            printf("%s `%s`", joint, parameter->name);
            joint = " and";
        }
    }
    FOR_EACH (parameter, info)
        printf("%s", parameter->use == USE_STREET ? ", or by the roads that are selected" : "");
    printf(".%s%s%s\n", info->flags & CMD_PRICED ? " It has a price." : "",
           info->flags & CMD_DEMOLITION ? " It counts as a demolition." : "",
           info->flags & (CMD_UNDO_ROADS | CMD_UNDO_TOWN) ? "" : " It cannot be undone.");
}

static void print_protocol(void)
{
    puts("## Messages");
    for (MessageType type = 0; type < MESSAGE_TYPES; type++)
        print_shape(message_shape(type), message_shape(type)->sender == FROM_CLIENT
                                             ? " (from a client)"
                                             : " (from the server)");
    puts("\n## Layers\n\nA row is an array of these fields, in this order.");
    for (Layer layer = 0; layer < LAYERS; layer++)
        print_shape(layer_shape(layer), " layer");

    puts("\n## Commands");
    for (CommandKind kind = 0; kind < COMMAND_KINDS; kind++) {
        const CommandInfo *info = command_info(kind);
        printf("\n### %s\n\n%s%s\n", info->name, info->help,
               info->role == ROLE_HOST ? " Host only."
                                       : (info->role == ROLE_OBSERVER ? " Observers too." : ""));
        if (info->flags & CMD_DEED)
            print_deed(info);
        if (info->count)
            puts("\n| Argument | Takes | Default | Meaning |\n|---|---|---|---|");
        FOR_EACH (parameter, info)
            print_parameter(parameter);
    }

    puts("\n## Choices\n\n| Choice | Values |\n|---|---|");
    for (const EnumInfo *const *info = all_enums; *info; info++) {
        printf("| %s | ", (*info)->name);
        for (int i = 0; i < (*info)->count; i++)
            printf("%s%d `%s`", i ? ", " : "", i, (*info)->values[i]);
        puts(" |");
    }
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "save") == 0) {
        print_save();
    } else if (argc == 2 && strcmp(argv[1], "protocol") == 0) {
        print_protocol();
    } else {
        fputs("usage: generate-reference save|protocol\n", stderr);
        return 2;
    }
    return 0;
}
