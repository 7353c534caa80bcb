/* client/terminal/usage.h
 *
 * The pages of --help, which options.c completes with the options.
 */
#pragma once
#include "client/terminal/options.h"
#include "common/help.h"

Help *usage_page(Action action);
