#include "protocol/command_line.h"
#include "base/luck.h"
#include <criterion/criterion.h>
#include <jansson.h>
#include <string.h>

extern const char command_lines_json[];

static json_t *vectors(const char *kind)
{
    json_t *all = json_loads(command_lines_json, 0, NULL);
    json_t *some = json_incref(json_object_get(all, kind));
    json_decref(all);
    cr_assert_gt(json_array_size(some), 0);
    return some;
}

static const char *text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static void assert_reads(const char *text, const char *name, const json_t *args)
{
    CommandLine line;
    Error error;
    cr_assert(command_line_split(&line, text, &error), "%s: %s", text, error.text);
    cr_assert_str_eq(line.name, name, "%s", text);
    cr_assert_eq(line.arguments.count, json_object_size(args), "%s", text);
    FOR_EACH (argument, &line.arguments)
        cr_assert_str_eq(argument->value, text_at(args, argument->key), "%s", text);
    command_line_free(&line);
}

static void write_line(Text *text, const char *name, json_t *args)
{
    text_append(text, "%s", name);
    for (void *at = json_object_iter(args); at; at = json_object_iter_next(args, at))
        command_line_append(text, json_object_iter_key(at),
                            json_string_value(json_object_iter_value(at)));
}

Test(command_line, reads_the_shared_vectors)
{
    json_t *read = vectors("read"), *refused = vectors("refused");
    for (size_t i = 0; i < json_array_size(read); i++) {
        const json_t *vector = json_array_get(read, i);
        assert_reads(text_at(vector, "line"), text_at(vector, "name"),
                     json_object_get(vector, "args"));
    }
    for (size_t i = 0; i < json_array_size(refused); i++) {
        const char *text = json_string_value(json_array_get(refused, i));
        CommandLine line;
        cr_assert_not(command_line_split(&line, text, &(Error){0}), "%s", text);
        command_line_free(&line);
    }
    json_decref(read);
    json_decref(refused);
}

Test(command_line, writes_the_shared_vectors)
{
    json_t *written = vectors("written");
    for (size_t i = 0; i < json_array_size(written); i++) {
        const json_t *vector = json_array_get(written, i);
        Text text = {0};
        write_line(&text, text_at(vector, "name"), json_object_get(vector, "args"));
        cr_assert_str_eq(text.items, text_at(vector, "line"));
        vec_free(&text);
    }
    json_decref(written);
}

static json_t *random_value(Luck *luck)
{
    static const char *const pieces[] = {"a", " ", "\t", "\n", "\"", "'", "\\", "|", "=", "世"};
    Text text = {0};
    text_append(&text, "%s", "");
    for (uint32_t left = luck_below(luck, 9); left > 0; left--)
        text_append(&text, "%s", pieces[luck_below(luck, COUNT_OF(pieces))]);
    json_t *value = json_string(text.items);
    vec_free(&text);
    return value;
}

Test(command_line, any_values_read_back_as_written_even_from_a_list)
{
    for (int64_t seed = 0; seed < 2000; seed++) {
        Luck luck = luck_for(seed, "command line", 0, 0);
        json_t *args = json_object();
        json_object_set_new(args, "a", random_value(&luck));
        json_object_set_new(args, "b", random_value(&luck));
        Text list = {0};
        write_line(&list, "first", args);
        write_line(&list, seed % 2 ? "|second" : "\nsecond", args);
        char *rest = list.items;
        assert_reads(command_list_next(&rest), "first", args);
        assert_reads(command_list_next(&rest), "second", args);
        cr_assert_null(command_list_next(&rest));
        vec_free(&list);
        json_decref(args);
    }
}

Test(command_line, a_list_is_cut_at_bars_and_line_breaks)
{
    char list[] = " a x=St John's | |b x='|' y=\\|\n\nc x=\"open\nd x=O'Brien|e\nf x=''|",
         *rest = list;
    const char *lines[] = {"a x=St John's", "b x='|' y=\\|", "c x=\"open", "d x=O'Brien", "e",
                           "f x=''"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        const char *line = command_list_next(&rest);
        cr_assert_str_eq(line, lines[i]);
    }
    cr_assert_null(command_list_next(&rest));
}

Test(command_line, too_many_arguments_are_refused)
{
    Text text = {0};
    text_append(&text, "chat");
    for (int i = 0; i <= COMMAND_MAX_ARGUMENTS; i++)
        command_line_append(&text, "text", "a");
    Command command;
    Error error;
    cr_assert_not(command_from_line(&command, text.items, &error));
    cr_assert(strstr(error.text, "too many arguments"), "%s", error.text);
    vec_free(&text);
}

Test(command_line, a_command_is_written_as_it_was_read)
{
    const char *lines[] = {
        "take_district",
        "build_road points=0.00,-1.25;90.00,0.00 kind=primary bridge=yes name=\"King's Road\"",
        "set_junction node=3 control=signals plan=default"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        Command command;
        cr_assert(command_from_line(&command, lines[i], &(Error){0}), "%s", lines[i]);
        char *written = command_to_line(&command, 2, false);
        cr_assert_str_eq(written, lines[i]);
        free(written);
    }
}

Test(command_line, a_command_built_by_code_has_the_defaults_and_is_held_to_the_limits)
{
    Command command;
    ZoneCommand *zone = COMMAND_INIT(&command, zone);
    zone->points.items[zone->points.count++] = (Point){12, -36};
    char *written = command_to_line(&command, 0, true);
    cr_assert_str_eq(written, "zone points=12,-36 use=homes radius_m=36");
    free(written);
    cr_assert(command_within_limits(&command));
    zone->radius_m = 0;
    cr_assert_not(command_within_limits(&command));
    zone->radius_m = 1;
    zone->points.items[0].y = -MAP_LIMIT_M - 1;
    cr_assert_not(command_within_limits(&command));
}
