// Raises a banner when the rules put a value out of its range, until it is back within. The match
// plays on: the bad value only stays out of stored states, which would be refused with it.
#ifndef ENGINE_MATCH_RANGE_ALARM_H
#define ENGINE_MATCH_RANGE_ALARM_H

#include "engine/banners.h"
#include "engine/timeline/timeline.h"

typedef struct RangeAlarm {
    bool is_raised;
    const Field *field; // that the banner names
} RangeAlarm;

void range_alarm_toggle(RangeAlarm *alarm, const Timeline *timeline, Banners *banners);

// For a match that has ended, or goes on from a valid state.
void range_alarm_reset(RangeAlarm *alarm, Banners *banners);

// After the timeline has moved. The ticks that a rollback runs again cost nothing here.
static inline void range_alarm_follow(RangeAlarm *alarm, const Timeline *timeline,
                                      Banners *banners) {
    if (range_check_passes(&timeline->code->ranges, timeline->state) == alarm->is_raised) {
        range_alarm_toggle(alarm, timeline, banners);
    }
}

#endif
