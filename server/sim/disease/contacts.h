/* server/sim/disease/contacts.h
 *
 * Who is with whom at one moment, found without comparing pairs. People indoors or on a bus share
 * a key, and people on foot are filed in a grid. It only reads the world.
 */
#pragma once
#include "sim/economy/market.h"
#include "sim/people/census.h"

/* One person's company, as a caller asks for it. */
typedef struct {
    Row person;
    Venue venue;
} Meeting;

typedef struct {
    const World *world;
    Map positions; /* One more than each circle's, by key. */
    VEC(Rows) circles;
    bool outdoors;
    Grid street;
    IdList found;
    Rows near;
} Contacts;

/* Where a person can meet others now; VENUE_NONE in a car or beyond the map. A pupil's is
 * VENUE_SCHOOL, and a guest's is their host's VENUE_HOME. */
Venue venue_of(const World *world, Row person);
/* What the rules multiply transmission by there. */
double venue_weight(const World *world, Venue venue);

/* Start from a Contacts that is zero but for its world. Name every meeting, then gather once. */
void contacts_expect(Contacts *contacts, Meeting meeting);
void contacts_gather(Contacts *contacts);
/* Everyone at an expected meeting, its own person included. It holds until the next call. */
Members contacts_at(Contacts *contacts, Meeting meeting);
void contacts_free(Contacts *contacts);
