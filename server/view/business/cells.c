#include "view/business/cells.h"
#include "game/business/chains.h"
#include "sim/economy/economy.h"
#include "sim/economy/entrepreneurs.h"
#include <stdarg.h>
#include <stdio.h>

enum {
    MAKERS_LISTED = 12,
    VALUE_SIZE = 600,
};

void cell(Text *answer, const char *label, const char *format, ...)
{
    char raw[VALUE_SIZE], clean[VALUE_SIZE];
    va_list args;
    va_start(args, format);
    vsnprintf(raw, sizeof raw, format, args);
    va_end(args);
    text_clean(clean, sizeof clean, raw);
    bool begins = !answer->count || answer->items[answer->count - 1] == '\n';
    text_append(answer, "%s%s %s", begins ? "" : "\t", label, clean);
}

void cell_worth(Text *answer, const World *world, const char *label, double cents)
{
    cell(answer, label, "%s", worth_text(world, cents).text);
}

void cell_price(Text *answer, const World *world, const char *label, double cents)
{
    if (economy_of(world)->has_prices)
        cell(answer, label, "%s", sum_text(cents).text);
}

void cell_percent(Text *answer, const char *label, double share)
{
    cell(answer, label, "%.0f%%", round(100 * share) + 0.0);
}

void cell_company(Text *answer, const World *world, const char *label, Row company)
{
    cell(answer, label, "%u", world->company.rows.id[company]);
    cell(answer, "name", "%s", text_of(world, company, name, company));
    if (company_is_players(world, company))
        cell(answer, "player", "%s", text_of(world, company, player, company));
}

void cell_person(Text *answer, const World *world, const char *label, Row person)
{
    cell(answer, label, "%u", world->person.rows.id[person]);
    cell(answer, "name", "%s", text_of(world, person, name, person));
    cell(answer, "age", "%d", world->person.age[person]);
}

void line_end(Text *answer)
{
    text_append(answer, "\n");
}

void line_end_with(Text *answer, const char *command_format, ...)
{
    char command[VALUE_SIZE];
    va_list args;
    va_start(args, command_format);
    vsnprintf(command, sizeof command, command_format, args);
    va_end(args);
    text_append(answer, "\t[%s]\n", command);
}

void list_makers(Text *answer, const World *world, const char *label, Row good, Row except)
{
    Rows makers = good_makers(world, good);
    for (size_t i = 0; i < makers.count && i < MAKERS_LISTED; i++) {
        Row row = makers.items[i], stock = stock_of(world, row, good);
        if (row == except)
            continue;
        cell_company(answer, world, label, row);
        cell_percent(answer, "share", market_share(world, row, good));
        cell_price(answer, world, "price", world->stock.price_cents[stock]);
        cell_percent(answer, "quality", world->company.quality[row]);
        cell(answer, "stock", "%.0f", world->stock.amount[stock]);
        cell(answer, "staff", "%u", world->company.staff[row]);
        line_end(answer);
    }
    vec_free(&makers);
}
