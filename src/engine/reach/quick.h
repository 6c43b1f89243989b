// Quick match: which game on the local network to join, if any. A player who finds none hosts and
// keeps looking, so of two who start together both host, and then one gives way.
#ifndef ENGINE_REACH_QUICK_H
#define ENGINE_REACH_QUICK_H

#include "engine/reach/discovery.h"

#define QUICK_SEARCH MILLISECONDS(700) // before it hosts
#define QUICK_TIMEOUT SECONDS(3)       // for the chosen host to let us in

// A game that would not have us, or that was our own, and is passed over for a while.
typedef struct QuickFailure {
    u64 id;
    Microseconds until;
} QuickFailure;

typedef struct Quick {
    u64 chosen;
    u32 failures;
    QuickFailure failed[8];
} Quick;

// `own` is what we advertise, or would; it `is_quick` only while we host.
const Sighting *quick_choose(const Quick *quick, const Seeker *seeker, const Advert *own,
                             Microseconds now);

void quick_pass_over(Quick *quick, u64 id, Microseconds now);

#endif
