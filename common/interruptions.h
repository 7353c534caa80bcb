/* common/interruptions.h
 *
 * Keeps a signal to stop waiting, while a half-written file would be left behind.
 */
#pragma once
#include <signal.h>

/* Holds SIGINT, SIGTERM and SIGHUP for this thread. Returns the mask to put back. */
sigset_t interruptions_hold(void);
void interruptions_resume(const sigset_t *before);
