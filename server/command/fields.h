/* server/command/fields.h
 *
 * Which cells `set_field` takes: those of the state, less the clock, the rules, shapes and routes.
 */
#pragma once
#include "schema/tables.h"

bool field_is_editable(TableId table, const Column *column);
