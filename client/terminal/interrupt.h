/* client/terminal/interrupt.h
 *
 * The ways in which the outside asks the client to stop. A caught signal breaks any sleep or
 * blocked write, and the loop that sees it winds up in order.
 */
#pragma once
#include <stdbool.h>

/* Catches SIGINT, SIGTERM, SIGHUP and SIGQUIT, and turns SIGPIPE into a failed write. */
void interrupt_catch(void);
bool interrupted(void);
/* Whether the other end of a pipe or terminal has gone. */
bool hung_up(int descriptor);
