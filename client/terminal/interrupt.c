#include "client/terminal/interrupt.h"
#include "common/memory.h"
#include <poll.h>
#include <signal.h>

static volatile sig_atomic_t caught;

static void on_signal(int number)
{
    caught = number;
}

void interrupt_catch(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        sigaction(numbers[i], &(struct sigaction){.sa_handler = on_signal}, NULL);
    signal(SIGPIPE, SIG_IGN);
}

bool interrupted(void)
{
    return caught != 0;
}

bool hung_up(int descriptor)
{
    struct pollfd watched = {.fd = descriptor};
    return poll(&watched, 1, 0) > 0;
}
