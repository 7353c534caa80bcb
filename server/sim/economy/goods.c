#include "sim/economy/goods.h"
#include "sim/economy/companies.h"
#include "sim/people/person.h"
#include "sim/people/vacancies.h"
#include "world/land.h"

#define AMOUNT_MAX 1e15

/* One company's part in the trade of one good. */
typedef struct {
    uint32_t good;
    double *amount;
    double reserve; /* What it holds for its own work. */
    double room;    /* What it can hold beyond that; 0 for a mere input. */
    bool makes;
} Store;

typedef VEC(Store) Stores;

static uint64_t stock_key(const World *world, Row company, uint32_t good)
{
    return map_key(world->company.rows.id[company], good + 1);
}

static double *amount_of(World *world, Row company, uint32_t good)
{
    Id stock = map_get(&world->stock_ids, stock_key(world, company, good));
    return &world->stock.amount[table_row(&world->stock.rows, stock)];
}

static void open_stocks(World *world, Row company, const GoodList *goods)
{
    FOR_EACH (item, goods) {
        uint64_t key = stock_key(world, company, item->good);
        if (map_get(&world->stock_ids, key))
            continue;
        Row row = table_add(&world->stock.rows);
        world->stock.company[row] = world->company.rows.id[company];
        world->stock.good[row] = item->good + 1;
        map_set(&world->stock_ids, key, world->stock.rows.id[row]);
    }
}

void goods_open_stocks(World *world, Row company)
{
    open_stocks(world, company, &company_process(world, company)->inputs);
    open_stocks(world, company, &company_process(world, company)->outputs);
}

void goods_close_stocks(World *world, Row company)
{
    FOR_ROWS (row, &world->stock) {
        if (world->stock.company[row] != world->company.rows.id[company])
            continue;
        map_set(&world->stock_ids, stock_key(world, company, world->stock.good[row] - 1), 0);
        table_remove(&world->stock.rows, row);
    }
}

void goods_work(World *world, Row worker, double share)
{
    Row company = table_row(&world->company.rows, world->person.company[worker]);
    const ProcessRules *process = company_process(world, company);
    double shifts = share * person_efficiency(world, worker, process);
    FOR_EACH (input, &process->inputs)
        shifts = least(shifts, *amount_of(world, company, input->good) / input->amount);

    FOR_EACH (input, &process->inputs) {
        double *amount = amount_of(world, company, input->good);
        *amount = most(*amount - shifts * input->amount, 0);
    }
    FOR_EACH (output, &process->outputs) {
        double *amount = amount_of(world, company, output->good);
        double *made = &world->company.output_today[company];
        *amount = least(*amount + shifts * output->amount, AMOUNT_MAX);
        *made = least(*made + shifts * output->amount, AMOUNT_MAX);
    }

    const Rules *rules = world->rules;
    Luck luck = person_luck(world, worker, "practice");
    FOR_EACH (skill, &process->skills)
        person_learn(world, worker, *skill, UINT8_MAX,
                     share * rules->work.learning_per_year / rules->clock.days_per_year, &luck);
}

static double listed(const GoodList *goods, uint32_t good)
{
    FOR_EACH (item, goods) {
        if (item->good == good)
            return item->amount;
    }
    return 0;
}

/* The stores of every company that the town's roads reach. */
static Stores list_stores(World *world)
{
    Stores stores = {0};
    uint32_t *staff = count_persons_by(world, world->person.company, &world->company.rows);
    FOR_ROWS (row, &world->stock) {
        Row company = table_row(&world->company.rows, world->stock.company[row]);
        if (!building_is_reachable(
                world, table_row(&world->building.rows, world->company.building[company])))
            continue;
        const ProcessRules *process = company_process(world, company);
        uint32_t good = world->stock.good[row] - 1;
        double shifts = staff[company] * world->rules->work.stock_days;
        double output = listed(&process->outputs, good);
        vec_push(&stores, (Store){good, &world->stock.amount[row],
                                  least(shifts * listed(&process->inputs, good), AMOUNT_MAX / 2),
                                  least(shifts * output, AMOUNT_MAX / 2), output > 0});
    }
    free(staff);
    return stores;
}

void goods_fill_stocks(World *world)
{
    Stores stores = list_stores(world);
    FOR_EACH (store, &stores)
        *store->amount = store->reserve + store->room / 2;
    vec_free(&stores);
}

static double on_offer(const Store *store)
{
    return store->makes ? most(*store->amount - store->reserve, 0) : 0;
}

/* Takes what is wanted of each good evenly from its makers, and replaces each want by the share
 * of it that was met. */
static void draw(Stores *stores, double wanted[RULE_SECTIONS_MAX])
{
    double offered[RULE_SECTIONS_MAX] = {0};
    FOR_EACH (store, stores)
        offered[store->good] += on_offer(store);
    FOR_EACH (store, stores) {
        if (offered[store->good] > 0)
            *store->amount -=
                on_offer(store) * least(wanted[store->good] / offered[store->good], 1);
    }
    for (size_t good = 0; good < RULE_SECTIONS_MAX; good++)
        wanted[good] = wanted[good] > 0 ? least(offered[good] / wanted[good], 1) : 0;
}

double goods_consume(World *world)
{
    const Rules *rules = world->rules;
    double met[RULE_SECTIONS_MAX] = {0};
    for (size_t good = 0; good < rules->good.count; good++)
        met[good] = rules->good.items[good].wanted_per_day * world->person.rows.count;
    Stores stores = list_stores(world);
    draw(&stores, met);
    vec_free(&stores);

    double fed = 0;
    bool needs_food = false;
    for (size_t good = 0; good < rules->good.count; good++) {
        if (rules->good.items[good].food && rules->good.items[good].wanted_per_day > 0) {
            needs_food = true;
            fed += met[good];
        }
    }
    return needs_food ? least(fed, 1) : 1;
}

void goods_deliver(World *world)
{
    Stores stores = list_stores(world);
    double met[RULE_SECTIONS_MAX] = {0};
    FOR_EACH (store, &stores)
        met[store->good] += most(store->reserve - *store->amount, 0);
    draw(&stores, met);
    FOR_EACH (store, &stores) {
        *store->amount += most(store->reserve - *store->amount, 0) * met[store->good];
        if (store->makes)
            *store->amount = least(*store->amount, store->reserve + store->room);
    }
    vec_free(&stores);

    FOR_ROWS (row, &world->company) {
        world->company.output_yesterday[row] = world->company.output_today[row];
        world->company.output_today[row] = 0;
    }
}
