#include "common/line.h"
#include "common/text.h"
#include <stdio.h>

CleanLine line_format(const char *format, va_list args)
{
    CleanLine raw, line;
    vsnprintf(raw.text, sizeof raw.text, format, args);
    text_clean(line.text, sizeof line.text, raw.text);
    return line;
}
