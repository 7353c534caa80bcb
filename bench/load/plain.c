/* The peer: the same bytes to as many readers, by write() alone. */
#include "bench/load/load.h"
#include "common/stopwatch.h"
#include <netinet/in.h>
#include <pthread.h>
#include <sys/epoll.h>
#include <unistd.h>

typedef struct {
    int poller;
    size_t open;
} Readers;

static void *drain(void *context)
{
    static char buffer[256 * 1024];
    struct epoll_event events[256];
    for (Readers *readers = context; readers->open > 0;) {
        int count = epoll_wait(readers->poller, events, COUNT_OF(events), -1);
        for (int i = 0; i < count; i++) {
            if (read(events[i].data.fd, buffer, sizeof buffer) <= 0) {
                close(events[i].data.fd);
                readers->open--;
            }
        }
    }
    return NULL;
}

double plain_write_s(const Deliveries *deliveries, size_t connections)
{
    struct sockaddr_in address = {AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    if (listener < 0 || bind(listener, (struct sockaddr *)&address, sizeof address) != 0 ||
        listen(listener, 1) != 0 ||
        getsockname(listener, (struct sockaddr *)&address, &(socklen_t){sizeof address}) != 0)
        give_up("cannot listen on loopback");
    Readers readers = {epoll_create1(0), connections};
    int *writers = memory_new(connections, sizeof *writers);
    for (size_t i = 0; i < connections; i++) {
        writers[i] = loopback_connect(ntohs(address.sin_port));
        int reader = accept(listener, NULL, NULL);
        if (epoll_ctl(readers.poller, EPOLL_CTL_ADD, reader,
                      &(struct epoll_event){EPOLLIN, .data.fd = reader}) != 0)
            give_up("cannot accept a connection");
    }
    size_t largest = 0;
    FOR_EACH (delivery, deliveries)
        largest = delivery->size > largest ? delivery->size : largest;
    char *bytes = memory_new(largest, 1);

    pthread_t thread;
    if (pthread_create(&thread, NULL, drain, &readers) != 0)
        give_up("cannot start a thread");
    double began_s = stopwatch_thread_s();
    FOR_EACH (delivery, deliveries)
        write_all(writers[delivery->client], bytes, delivery->size);
    double spent_s = stopwatch_thread_s() - began_s;

    for (size_t i = 0; i < connections; i++)
        close(writers[i]);
    pthread_join(thread, NULL);
    close(readers.poller);
    close(listener);
    free(writers);
    free(bytes);
    return spent_s;
}
