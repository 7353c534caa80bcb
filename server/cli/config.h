/* server/cli/config.h
 *
 * Options from an INI file, whose keys are the options' names. The command line wins over it. A
 * FILE that it names is found from the file's own folder.
 */
#pragma once
#include "cli/cli.h"

/* Call it after cli_parse, with the same options. An error names the line. */
bool config_read(Call *call, const char *path, const Option *options, Error *error);
