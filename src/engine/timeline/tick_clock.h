// Says when the next tick is due. It counts in nanoseconds, so that 1/60 s adds up.
#ifndef ENGINE_TIMELINE_TICK_CLOCK_H
#define ENGINE_TIMELINE_TICK_CLOCK_H

#include "api/rules.h"

#define NEVER INT64_MAX
#define TICK_NANOSECONDS ((i64)1000000000 / TICKS_PER_SECOND)
#define TICK_MICROSECONDS (TICK_NANOSECONDS / 1000)

// After a longer freeze the lost time is let go, not raced through.
#define TICK_CATCH_UP_LIMIT MILLISECONDS(200)

typedef struct TickClock {
    i64 next;
    i64 length; // of the tick under way
} TickClock;

static inline TickClock tick_clock_make(Microseconds first) {
    return (TickClock){.next = first * 1000, .length = TICK_NANOSECONDS};
}

static inline Microseconds tick_clock_due(const TickClock *clock) {
    return clock->next / 1000;
}

static inline void tick_clock_advance(TickClock *clock, i64 length, Microseconds now) {
    if (now - tick_clock_due(clock) > TICK_CATCH_UP_LIMIT) {
        clock->next = now * 1000;
    }
    clock->next += length;
    clock->length = length;
}

// How far the tick under way has come: from 0 to 1, and beyond when the next one is late.
static inline f32 tick_clock_fraction(const TickClock *clock, Microseconds now) {
    return 1.0f - (f32)(clock->next - now * 1000) / (f32)clock->length;
}

#endif
