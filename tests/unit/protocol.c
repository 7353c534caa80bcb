#include "base/luck.h"
#include "protocol/decode.h"
#include "protocol/encode.h"
#include <criterion/criterion.h>
#include <string.h>

static Bytes sample_command(void)
{
    Bytes bytes = {0};
    Arguments args = {(Argument[]){{"text", "Grüß Gott"}, {"other", ""}}, 2};
    encode_message(&bytes, &(Message){MESSAGE_command, .as.command = {-7, "chat", args, true}});
    return bytes;
}

Test(codec, a_message_survives_the_wire_but_only_in_its_own_direction)
{
    Bytes bytes = sample_command();
    Error error;
    cr_assert_null(decode_message(bytes.items, bytes.count, FROM_SERVER, &error));
    Message *message = decode_message(bytes.items, bytes.count, FROM_CLIENT, &error);
    cr_assert(message, "%s", error.text);
    cr_assert_eq(message->as.command.id, -7);
    cr_assert(message->as.command.preview);
    cr_assert_eq(message->as.command.args.count, 2);
    cr_assert_str_eq(message->as.command.args.items[0].value, "Grüß Gott");
    message_free(message);
    vec_free(&bytes);
}

Test(codec, refuses_every_truncation_and_survives_corruption)
{
    Bytes bytes = sample_command();
    Error error;
    for (size_t size = 0; size < bytes.count; size++)
        cr_assert_null(decode_message(bytes.items, size, FROM_CLIENT, &error));

    Luck luck = {5};
    int refused = 0;
    for (int round = 0; round < 20000; round++) {
        char *copy = memory_copy(bytes.items, bytes.count);
        for (uint32_t hits = 1 + luck_below(&luck, 3); hits > 0; hits--) {
            uint32_t at = luck_below(&luck, (uint32_t)bytes.count);
            copy[at] = (char)luck_bits(&luck);
        }
        Message *message = decode_message(copy, bytes.count, FROM_CLIENT, &error);
        refused += !message;
        message_free(message);
        free(copy);
    }
    cr_assert(refused > 10000 && refused < 20000);
    vec_free(&bytes);
}

Test(codec, refuses_a_huge_array_header_and_deep_nesting)
{
    Error error;
    cr_assert_null(decode_message("\xDD\xFF\xFF\xFF\xFF", 5, FROM_CLIENT, &error));
    char nested[10000];
    memset(nested, 0x91, sizeof nested);
    nested[sizeof nested - 1] = 0;
    cr_assert_null(decode_message(nested, sizeof nested, FROM_CLIENT, &error));
}

Test(commands, the_log_gives_back_the_same_command)
{
    Argument given[] = {{"points", " -1.234 , 249999.999; 1e2,0;"},
                        {"kind", "PRIMARY"},
                        {"oneway", "true"},
                        {"name", "\"Rue\" d'Été"}};
    Command command, again;
    Error error;
    cr_assert(command_parse(&command, "build_road", (Arguments){given, 4}, &error), "%s",
              error.text);
    char *json = command_to_json(&command);
    cr_assert(strstr(json, "\"points\":\"-1.23,250000;100,0\",\"kind\":\"primary\""), "%s", json);
    cr_assert(strstr(json, "\"oneway\":true,\"bridge\":false"), "%s", json);
    cr_assert(command_from_json(&again, "build_road", json, &error));
    cr_assert_arr_eq(&command, &again, sizeof command);
    free(json);
}

Test(commands, a_mistake_is_named)
{
    static const char *const cases[][4] = {
        {"biuld_road", "points", "0,0;1,1", "did you mean 'build_road'"},
        {"build_road", "point", "0,0;1,1", "did you mean 'points'"},
        {"build_road", "kind", "street", "points: is missing"},
        {"build_road", "points", "0,0", "at least 2 points"},
        {"build_road", "points", "0,0;nan,1", "'nan,1' is not a point"},
        {"build_road", "points", "0,0;1,5,2,5", "is not a point"},
        {"build_road", "points", "0,0;1e9,1", "beyond the map's limit"},
        {"set_speed", "ticks_per_s", "-1", "from 0 to 100000"},
        {"chat", "text", "   ", "is empty"},
        {"chat", "text", "\xFF", "not UTF-8"},
        {"save", "now", "yes", "takes no arguments"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Command command;
        Error error;
        Arguments arguments = {&(Argument){cases[i][1], cases[i][2]}, 1};
        cr_assert_not(command_parse(&command, cases[i][0], arguments, &error));
        cr_assert(strstr(error.text, cases[i][3]), "%s", error.text);
    }
}
