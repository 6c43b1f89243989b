#include "engine/match/range_alarm.h"

static u32 first_bad_tick(const Timeline *timeline) {
    u32 tick = timeline->tick;
    while (tick > timeline->oldest &&
           !range_check_passes(&timeline->code->ranges, timeline_snapshot(timeline, tick - 1))) {
        tick--;
    }
    return tick;
}

static FieldText show_limit(const Field *field, i64 limit) {
    Field alone = {.type = field->type};
    u32 value = 0;
    field_set(&alone, &value, 0, limit);
    return field_value(&alone, &value, 0);
}

void range_alarm_toggle(RangeAlarm *alarm, const Timeline *timeline, Banners *banners) {
    alarm->is_raised = !alarm->is_raised;
    if (!alarm->is_raised) {
        banners_fade(banners, TOPIC_RANGE);
        return;
    }
    u32 tick = first_bad_tick(timeline);
    const void *state =
        tick == timeline->tick ? timeline->state : timeline_snapshot(timeline, tick);
    FieldItem stray = fields_find_stray(&timeline->code->fields, state);
    const char *shown = banners->topics[TOPIC_RANGE].text;
    // A value that keeps going in and out keeps its first banner, and its one line in the log.
    if (shown[0] && stray.field == alarm->field) {
        banners_show(banners, TOPIC_RANGE, TONE_ERROR, "%s", shown);
        return;
    }
    alarm->field = stray.field;
    banners_show(banners, TOPIC_RANGE, TONE_ERROR,
                 "At tick %u the rules set %s to %s, outside its range of %s to %s. A save state, "
                 "a rewind or a reload clamps it.",
                 tick, field_name(stray.field, stray.index).text,
                 field_value(stray.field, state, stray.index).text,
                 show_limit(stray.field, stray.field->low).text,
                 show_limit(stray.field, stray.field->high).text);
}

void range_alarm_reset(RangeAlarm *alarm, Banners *banners) {
    *alarm = (RangeAlarm){0};
    banners_clear(banners, TOPIC_RANGE);
}
