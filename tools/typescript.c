/* Writes the protocol's declarations as a TypeScript module, to the file named. */
#include "protocol/encode.h"
#include <inttypes.h>
#include <stdio.h>

static void write_string(FILE *out, const char *text)
{
    fputc('"', out);
    for (; *text; text++)
        fprintf(out, "%s%c", *text == '"' || *text == '\\' ? "\\" : "", *text);
    fputc('"', out);
}

static void write_constants(FILE *out)
{
    fprintf(out, "export const WIRE_VERSION = %d;\n", WIRE_VERSION);
    fprintf(out, "export const WIRE_PATH = \"%s\";\n", WIRE_PATH);
    fprintf(out, "export const WIRE_SUBPROTOCOL = \"%s\";\n", WIRE_SUBPROTOCOL);
    fprintf(out, "export const WIRE_MAX_CLIENT_BYTES = %d;\n", WIRE_MAX_CLIENT_BYTES);
    fprintf(out, "export const TICK_S = %g;\n", WIRE_TICK_S);
    fprintf(out, "export const PLAYER_NAME_MAX_LENGTH = %d;\n", PLAYER_NAME_MAX_LENGTH);
    fprintf(out, "export const PatchAction = { reset: %d, change: %d, forget: %d } as const;\n",
            PATCH_RESET, PATCH_CHANGE, PATCH_FORGET);
    fprintf(out,
            "export const CloseCode = { stopping: %d, tooLarge: %d, malformed: %d, "
            "wrongToken: %d, wrongVersion: %d, full: %d } as const;\n",
            CLOSE_STOPPING, CLOSE_TOO_LARGE, CLOSE_MALFORMED, CLOSE_WRONG_TOKEN,
            CLOSE_WRONG_VERSION, CLOSE_FULL);
    fputs("\nexport type Point = [x: number, y: number];\n"
          "export type Patch = [layer: string, part: string, action: number, "
          "put: unknown[][], drop: number[]];\n"
          "/** A field's name, and how it is sent: as it is, as points, or as a position in a "
          "list of names. */\n"
          "export type Field = readonly [name: string, form: \"plain\" | \"points\" | "
          "readonly string[]];\n\n",
          out);
}

static void write_enums(FILE *out)
{
    for (const EnumInfo *const *info = all_enums; *info; info++) {
        const char *type = (*info)->type_name;
        fprintf(out, "export const %sNames = [", type);
        for (int i = 0; i < (*info)->count; i++)
            fprintf(out, "\"%s\", ", (*info)->values[i]);
        fprintf(out, "] as const;\nexport type %s = (typeof %sNames)[number];\n", type, type);
    }
}

static void write_interface(FILE *out, const Shape *shape, bool tagged)
{
    static const char *const types[] = {
        [FIELD_INT] = "number",
        [FIELD_REAL] = "number",
        [FIELD_BOOL] = "boolean",
        [FIELD_TEXT] = "string",
        [FIELD_POINTS] = "Point[]",
        [FIELD_PATCHES] = "Patch[]",
        [FIELD_ARGUMENTS] = "Record<string, string | number | boolean>",
    };
    fprintf(out, "\n/** %s */\nexport interface %s {\n", shape->help, shape->type_name);
    if (tagged)
        fprintf(out, "  type: \"%s\";\n", shape->name);
    FOR_EACH (field, shape)
        fprintf(out, "  /** %s */\n  %s: %s;\n", field->help, field->name,
                field->choices ? field->choices->type_name : types[field->type]);
    fputs("}\n", out);
}

static void write_fields(FILE *out, const Shape *shape)
{
    fprintf(out, "  %s: [", shape->name);
    FOR_EACH (field, shape) {
        if (field->choices)
            fprintf(out, "[\"%s\", %sNames], ", field->name, field->choices->type_name);
        else
            fprintf(out, "[\"%s\", \"%s\"], ", field->name,
                    field->type == FIELD_POINTS ? "points" : "plain");
    }
    fputs("],\n", out);
}

static void write_messages(FILE *out)
{
    for (MessageType type = 0; type < MESSAGE_TYPES; type++)
        write_interface(out, message_shape(type), true);
    for (Sender sender = FROM_CLIENT; sender <= FROM_SERVER; sender++) {
        fprintf(out, "\nexport type %sMessage =", sender == FROM_CLIENT ? "Client" : "Server");
        for (MessageType type = 0; type < MESSAGE_TYPES; type++) {
            if (message_shape(type)->sender == sender)
                fprintf(out, " | %s", message_shape(type)->type_name);
        }
        fputs(";\n", out);
    }
    fputs("\nexport const messageFields: Record<(ClientMessage | ServerMessage)[\"type\"], "
          "readonly Field[]> = {\n",
          out);
    for (MessageType type = 0; type < MESSAGE_TYPES; type++)
        write_fields(out, message_shape(type));
    fputs("};\n", out);
}

static void write_layers(FILE *out)
{
    for (Layer layer = 0; layer < LAYERS; layer++)
        write_interface(out, layer_shape(layer), false);
    fputs("\nexport interface LayerRows {\n", out);
    for (Layer layer = 0; layer < LAYERS; layer++)
        fprintf(out, "  %s: %s;\n", layer_shape(layer)->name, layer_shape(layer)->type_name);
    fputs("}\n\nexport const layerFields: Record<keyof LayerRows, readonly Field[]> = {\n", out);
    for (Layer layer = 0; layer < LAYERS; layer++)
        write_fields(out, layer_shape(layer));
    fputs("};\n", out);
}

static void write_command_types(FILE *out)
{
    static const char *const types[] = {
        [PARAMETER_INT] = "number",  [PARAMETER_REAL] = "number",   [PARAMETER_BOOL] = "boolean",
        [PARAMETER_TEXT] = "string", [PARAMETER_POINTS] = "string",
    };
    fputs("\nexport interface CommandArgs {\n", out);
    for (CommandKind kind = 0; kind < COMMAND_KINDS; kind++) {
        const CommandInfo *info = command_info(kind);
        fprintf(out, "  %s: %s", info->name, info->count ? "{ " : "Record<string, never>");
        FOR_EACH (parameter, info)
            fprintf(out, "%s%s: %s; ", parameter->name, parameter->fallback ? "?" : "",
                    parameter->choices ? parameter->choices->type_name : types[parameter->type]);
        fprintf(out, "%s;\n", info->count ? "}" : "");
    }
    fputs("}\n", out);
}

static void write_command_help(FILE *out)
{
    fputs("\nexport const commandHelp: Record<keyof CommandArgs, "
          "{ role: Role; usage: string; help: string }> = {\n",
          out);
    for (CommandKind kind = 0; kind < COMMAND_KINDS; kind++) {
        const CommandInfo *info = command_info(kind);
        Text usage = {0};
        command_usage(&usage, kind);
        fprintf(out, "  %s: { role: \"%s\", usage: ", info->name, enum_role.values[info->role]);
        write_string(out, usage.items);
        fputs(", help: ", out);
        write_string(out, info->help);
        fputs(" },\n", out);
        vec_free(&usage);
    }
    fputs("};\n", out);
}

static void write_commands_with(FILE *out, const char *list, CommandFlag flag)
{
    fprintf(out, "\nexport const %s: readonly string[] = [", list);
    for (CommandKind kind = 0; kind < COMMAND_KINDS; kind++) {
        if (command_info(kind)->flags & flag)
            fprintf(out, "\"%s\", ", command_info(kind)->name);
    }
    fputs("];\n", out);
}

/* What a form needs to ask for a command's arguments. */
static void write_command_parameters(FILE *out)
{
    static const char *const uses[] = {
        [USE_PLACE] = "place",     [USE_COURSE] = "course", [USE_STOPS] = "stops",
        [USE_STROKE] = "stroke",   [USE_RADIUS] = "radius", [USE_WHOLE_RUN] = "whole_run",
        [USE_AT] = "at",           [USE_STREET] = "street", [USE_NEAR] = "near",
        [USE_BETWEEN] = "between", [USE_AREA] = "area",     [USE_CLASSES] = "classes",
        [USE_USERS] = "users",     [USE_ID] = "id",         [USE_SETTING] = "setting",
        [USE_STYLE] = "style",     [USE_PLAYER] = "player", [USE_ACTIVE_PLAYER] = "active_player",
        [USE_PAYER] = "payer",
    };
    fputs("\nexport type ParameterUse =", out);
    for (size_t use = USE_NONE + 1; use < COUNT_OF(uses); use++)
        fprintf(out, " | \"%s\"", uses[use]);
    fputs(";\n\nexport interface Parameter { name: string; fallback: string; help: string; "
          "choices?: readonly string[]; use?: ParameterUse; subject?: Subject;\n"
          "  /** Of a number, of a text's characters or of the count of points. */\n"
          "  min: number; max: number; form: \"int\" | \"real\" | \"text\" | \"other\" }\n"
          "\nexport const commandParameters: Record<string, readonly Parameter[]> = {\n",
          out);
    for (CommandKind kind = 0; kind < COMMAND_KINDS; kind++) {
        fprintf(out, "  %s: [\n", command_info(kind)->name);
        FOR_EACH (parameter, command_info(kind)) {
            fprintf(out, "    { name: \"%s\", fallback: ", parameter->name);
            write_string(out, parameter->fallback ? parameter->fallback : "");
            fputs(", help: ", out);
            write_string(out, parameter->help);
            fprintf(out, ", min: %" PRId64 ", max: %" PRId64 ", form: \"%s\"", parameter->min,
                    parameter->max,
                    parameter->type == PARAMETER_INT    ? "int"
                    : parameter->type == PARAMETER_REAL ? "real"
                    : parameter->type == PARAMETER_TEXT ? "text"
                                                        : "other");
            if (parameter->choices)
                fprintf(out, ", choices: %sNames", parameter->choices->type_name);
            else if (parameter->type == PARAMETER_BOOL)
                fputs(", choices: [\"no\", \"yes\"]", out);
            if (parameter->use)
                fprintf(out, ", use: \"%s\"", uses[parameter->use]);
            if (parameter->subject)
                fprintf(out, ", subject: \"%s\"", enum_subject.values[parameter->subject]);
            fputs(" },\n", out);
        }
        fputs("  ],\n", out);
    }
    fputs("};\n", out);
}

int main(int argc, char **argv)
{
    FILE *out = argc == 2 ? fopen(argv[1], "w") : NULL;
    if (!out) {
        fputs("usage: generate-typescript WRITABLE_FILE\n", stderr);
        return 2;
    }
    fputs("// Generated from protocol/*.def and schema/enums.def. Do not edit.\n\n", out);
    write_constants(out);
    write_enums(out);
    write_messages(out);
    write_layers(out);
    write_command_types(out);
    write_command_help(out);
    write_commands_with(out, "deedCommands", CMD_DEED);
    write_commands_with(out, "settingCommands", CMD_SETTING);
    write_commands_with(out, "clockCommands", CMD_CLOCK);
    write_commands_with(out, "repeatableCommands", CMD_REPEATABLE);
    write_command_parameters(out);
    return fclose(out) == 0 ? 0 : 1;
}
