#include "common/colour.h"
#include "common/memory.h"
#include <string.h>

uint32_t colour_parse(const char *text)
{
    static const char *const names[][2] = {
        {"black", "000"},     {"gray", "808080"},   {"grey", "808080"},  {"silver", "c0c0c0"},
        {"white", "fff"},     {"maroon", "800000"}, {"red", "f00"},      {"orange", "ffa500"},
        {"olive", "808000"},  {"yellow", "ff0"},    {"green", "008000"}, {"lime", "0f0"},
        {"teal", "008080"},   {"aqua", "0ff"},      {"navy", "000080"},  {"blue", "00f"},
        {"purple", "800080"}, {"fuchsia", "f0f"},   {"brown", "a52a2a"}};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        text = strcasecmp(text, names[i][0]) == 0 ? names[i][1] : text;
    text += *text == '#';
    size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if (text[digits] || (digits != 3 && digits != 6))
        return 0;
    uint32_t value = (uint32_t)strtoul(text, NULL, 16);
    if (digits == 3)
        value = ((value & 0xf00) << 8 | (value & 0xf0) << 4 | (value & 0xf)) * 0x11;
    return value ? value : 0x010101;
}
