// Several machines in one room. They are called Ann, Bob, Cat, Dan and so on, and Ann hosts.
#ifndef TESTS_SUPPORT_PARTY_H
#define TESTS_SUPPORT_PARTY_H

#include "support/pair.h"

// Starts that many toys, each with `flags`. The host has `host_flags` too. They have had two
// seconds.
World *party_start(LinkProfile link, u32 machines, const char *host_flags, const char *flags);

// A machine with its name set, not yet started.
Machine *party_add(World *world, const char *build);

// NULL when that machine lists nobody of that name.
const PersonEntry *party_person(const Machine *machine, const char *name);

// How long until each of those machines, a bit for each, is further on than prediction alone could
// take it. Negative when that is more than `limit`.
Microseconds party_time_to_play_on(World *world, u32 machines, Microseconds limit);

// Both ways, or mended.
void party_cut(World *world, u32 one, u32 other, bool is_cut);

// Runs those that are alive to their --ticks, and checks that all end well and on one hash.
void party_check_finish(World *world);

#endif
