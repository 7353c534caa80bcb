#include "common/interruptions.h"
#include <stddef.h>

sigset_t interruptions_hold(void)
{
    sigset_t stops, before;
    sigemptyset(&stops);
    sigaddset(&stops, SIGINT);
    sigaddset(&stops, SIGTERM);
    sigaddset(&stops, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &stops, &before);
    return before;
}

void interruptions_resume(const sigset_t *before)
{
    pthread_sigmask(SIG_SETMASK, before, NULL);
}
