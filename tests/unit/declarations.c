/* What the server takes for granted of each declaration. */
#include "command/authority.h"
#include <criterion/criterion.h>

Test(declarations, a_deed_has_a_place_and_only_a_deed_has_its_flags)
{
    const unsigned of_deeds = CMD_PRICED | CMD_DEMOLITION | CMD_EVICTS | CMD_UNDO_ROADS |
                              CMD_UNDO_TOWN | CMD_UNDO_OCCUPIERS | CMD_SETTING | CMD_TAKES_LAND;
    for (CommandKind kind = 0; kind < COMMAND_KINDS; kind++) {
        const CommandInfo *info = command_info(kind);
        int places = 0, buildings = 0;
        FOR_EACH (parameter, info) {
            if (!parameter_is_place(parameter))
                continue;
            places++;
            buildings += parameter->subject == SUBJECT_BUILDING;
            cr_expect(parameter->type == PARAMETER_POINTS ||
                          parameter->subject == SUBJECT_DISTRICT ||
                          place_table(parameter->subject) != TABLES,
                      "%s: %s is no place", info->name, parameter->name);
        }
        if (info->flags & CMD_DEED)
            cr_expect(places > 0 && info->handler == HANDLER_TOWN, "%s cannot be a deed",
                      info->name);
        else
            cr_expect(!(info->flags & of_deeds) && (!places || info->handler != HANDLER_TOWN),
                      "%s lacks CMD_DEED", info->name);
        cr_expect(!(info->flags & CMD_UNDO_OCCUPIERS) || buildings == 1, "%s names no building",
                  info->name);
        cr_expect(!(info->flags & CMD_UNDO_ROADS && info->flags & CMD_UNDO_TOWN),
                  "%s: undo watches the roads or the town", info->name);
    }
}

Test(declarations, minor_rows_give_way_before_the_rest_of_their_table)
{
    for (TableId id = 0; id < TABLES; id++) {
        const Retention *retention = &table_info(id)->retention;
        cr_expect(retention->minor
                      ? retention->minor_turn > 0 && retention->minor_turn < retention->thin_turn
                      : !retention->minor_turn,
                  "%s", table_info(id)->name);
    }
}
