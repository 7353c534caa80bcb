#include "cli/cli.h"
#include <poll.h>
#include <signal.h>
#include <sys/signalfd.h>

int cli_catch_signals(void)
{
    sigset_t stops;
    sigemptyset(&stops);
    sigaddset(&stops, SIGINT);
    sigaddset(&stops, SIGTERM);
    /* A blocked signal is heard even if it is ignored, and nohup means to ignore this one. */
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
        sigaddset(&stops, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &stops, NULL);
    return signalfd(-1, &stops, SFD_CLOEXEC);
}

bool cli_signalled(int signals)
{
    return poll(&(struct pollfd){signals, POLLIN, 0}, 1, 0) > 0;
}
