#include "client/terminal/pane/sheet.h"
#include <stdarg.h>
#include <stdio.h>

static char *copy(const char *text)
{
    return text_format("%s", text ? text : "");
}

void sheet_title(Sheet *sheet, const char *title, const char *subtitle)
{
    sheet->title = copy(title);
    sheet->subtitle = copy(subtitle);
}

void sheet_add(Sheet *sheet, Entry entry, const char *format, ...)
{
    char value[4096];
    va_list args;
    va_start(args, format);
    vsnprintf(value, sizeof value, format, args);
    va_end(args);
    entry.id = entry.id ? entry.id : -(int64_t)sheet->count - 1;
    entry.label = copy(entry.label);
    entry.value = copy(value);
    entry.order = copy(entry.order);
    entry.reset = copy(entry.reset);
    vec_push(sheet, entry);
}

void sheet_heading(Sheet *sheet, const char *heading)
{
    sheet_add(sheet, (Entry){.kind = ENTRY_HEADING}, "%s", heading);
}

void sheet_free(Sheet *sheet)
{
    FOR_EACH (entry, sheet) {
        free((char *)entry->label);
        free((char *)entry->value);
        free((char *)entry->order);
        free((char *)entry->reset);
    }
    free(sheet->title);
    free(sheet->subtitle);
    vec_free(sheet);
}

bool entry_is_selectable(const Entry *entry)
{
    return entry->leads_to.kind || entry->place.known || *entry->order || entry->measure ||
           entry->is_option;
}

const Entry *sheet_find(const Sheet *sheet, int64_t id)
{
    FOR_EACH (entry, sheet) {
        if (entry->id == id)
            return entry_is_selectable(entry) ? entry : NULL;
    }
    return NULL;
}
