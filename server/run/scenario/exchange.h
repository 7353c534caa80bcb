/* server/run/scenario/exchange.h
 *
 * What an evaluator and its process say to each other. Messages lie in a file in memory, so that
 * neither has to wait for the other to read, and a byte on a socket hands that file over. Private
 * to scenario/.
 *
 * The evaluator sends the queries; the process the ids of the tables that they read; the evaluator
 * those of the ids whose tables may have changed, and the tables; the process the answer.
 */
#pragma once
#include "world/table.h"
#include <jansson.h>

enum {
    CUE_SECONDS = 10 /* Of processor time, for a cue's queries together. */
};

typedef struct {
    int socket, file;
} Exchange;

/* Begins a message, and frees the JSON. */
bool exchange_write(Exchange exchange, json_t *message);
bool exchange_write_table(Exchange exchange, const Table *table);
bool exchange_hand_over(Exchange exchange);

/* Waits for the file, and reads the start of its message. NULL if the other side has gone. */
json_t *exchange_read(Exchange exchange);
/* Fills an empty table as table_copy would. */
bool exchange_read_table(Exchange exchange, Table *table);
