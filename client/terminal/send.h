/* client/terminal/send.h
 *
 * `send`: gives one command and prints {ok, error, summary} as one line of JSON. A table adds
 * {columns, rows, more}.
 */
#pragma once
#include "client/terminal/net/link.h"
#include "client/terminal/options.h"

/* Prints only a success; the caller prints every failure, whatever its cause. */
bool send_command(const Link *link, const Options *options, Error *error);
void send_print_failure(const Error *error);
