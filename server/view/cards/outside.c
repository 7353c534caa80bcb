/* Gateways, and those who come and go by them. */
#include "sim/economy/commuters.h"
#include "sim/economy/economy.h"
#include "view/cards/card.h"

static const char *gateway_state(const World *world, Row gateway)
{
    if (!world->rules->port.open)
        return "Closed";
    if (!gateway_serves_town(world, gateway))
        return "No way to the town and back: only through traffic uses it";
    return world->world.crisis[0] == CRISIS_STRIKE ? "Closed to goods and newcomers by a strike"
                                                   : "Open: goods and newcomers come by this road";
}

static void describe_residents(Card card, Row row)
{
    const World *world = card.world;
    const PersonTable *person = &world->person;
    uint32_t working = 0, away = 0;
    FOR_ROWS (each, person) {
        working += person->gateway[each] == world->gateway.rows.id[row];
        away += person->place[each] == world->gateway.building[row];
    }
    card_line(card, "Residents", "%u work beyond it, and %u are out there or on their way", working,
              away);
}

void describe_gateway(Card card, Row row)
{
    const World *world = card.world;
    const GatewayTable *gateway = &world->gateway;
    card_line(card, "Gateway", "%s", gateway_state(world, row));
    if (gateway_queue(world, row))
        card_line(card, "Waiting to come in", "%u", gateway_queue(world, row));
    describe_residents(card, row);
    card_heading(card, "Driven in today");
    card_line(card, "Commuters", "%u", gateway->commuters[row]);
    card_line(card, "Visitors", "%u", gateway->visitors[row]);
    card_line(card, "Passing through", "%u", gateway->passing[row]);
    if (gateway->turned_away[row])
        card_line(card, "Turned away", "%u, by a queue or for want of a good way on",
                  gateway->turned_away[row]);
}

void describe_outsider(Card card, Row row)
{
    Purpose purpose = card.world->outsider.purpose[row];
    card_line(card, "Driver", "From out of town, %s",
              purpose == PURPOSE_THROUGH ? "passing through"
              : purpose == PURPOSE_HOME  ? "going home"
              : purpose == PURPOSE_WORK  ? "going to work"
              : purpose == PURPOSE_VISIT ? "calling on someone"
                                         : "going shopping");
    card_link(card, "From", SUBJECT_BUILDING, outsider_origin(card.world, row));
    card_link(card, "To", SUBJECT_BUILDING, outsider_destination(card.world, row));
}

void describe_job_beyond(Card card, Row person)
{
    const World *world = card.world;
    JobBeyond job = job_beyond(world, person);
    card_line(card, "Works",
              job.building ? "Out of town, %.0f km past the gateway"
                           : "Out of town, and cannot get there",
              job.beyond_m / 1000.0);
    card_link(card, "By", SUBJECT_BUILDING, job.building);
    if (economy_of(world)->has_accounts)
        card_line(card, "Pay", "%s a shift", sum_text(job_beyond_pay_cents(world, person)).text);
}
