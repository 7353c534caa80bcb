#include "run/scenario/exchange.h"
#include <string.h>
#include <unistd.h>

typedef struct {
    Row end, count;
    size_t heap_bytes;
    int64_t next_id;
} TableHeader;

typedef bool Transfer(int file, void *bytes, size_t size);

static bool put(int file, void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t more = write(file, (char *)bytes + done, size - done);
        if (more <= 0)
            return false;
        done += (size_t)more;
    }
    return true;
}

static bool get(int file, void *bytes, size_t size)
{
    return size == 0 || read(file, bytes, size) == (ssize_t)size;
}

static bool transfer_rows(Transfer *transfer, int file, const Table *table)
{
    bool ok = transfer(file, table->id, table->end * sizeof *table->id) &&
              transfer(file, table->heap.items, table->heap.count);
    FOR_EACH (column, table->info)
        ok = ok && transfer(file, table_cell(table, column, 0), table->end * column->size);
    return ok;
}

bool exchange_write(Exchange exchange, json_t *message)
{
    char *text = json_dumps(message, JSON_COMPACT);
    size_t size = text ? strlen(text) : 0;
    bool ok = text && lseek(exchange.file, 0, SEEK_SET) == 0 &&
              put(exchange.file, &size, sizeof size) && put(exchange.file, text, size);
    free(text);
    json_decref(message);
    return ok;
}

bool exchange_write_table(Exchange exchange, const Table *table)
{
    TableHeader header = {table->end, table->count, table->heap.count, table->next_id};
    return put(exchange.file, &header, sizeof header) && transfer_rows(put, exchange.file, table);
}

bool exchange_hand_over(Exchange exchange)
{
    return put(exchange.socket, &(char){0}, 1);
}

json_t *exchange_read(Exchange exchange)
{
    size_t size;
    if (!get(exchange.socket, &(char){0}, 1) || lseek(exchange.file, 0, SEEK_SET) != 0 ||
        !get(exchange.file, &size, sizeof size))
        return NULL;
    char *text = memory_new(size, 1);
    json_t *message = get(exchange.file, text, size) ? json_loadb(text, size, 0, NULL) : NULL;
    free(text);
    return message;
}

bool exchange_read_table(Exchange exchange, Table *table)
{
    TableHeader header;
    if (!get(exchange.file, &header, sizeof header))
        return false;
    table_make_room(table, (TableSize){header.end + 1, header.heap_bytes + 1});
    table->end = header.end;
    table->count = header.count;
    table->next_id = (Id)header.next_id;
    table->heap.count = header.heap_bytes;
    return transfer_rows(get, exchange.file, table);
}
