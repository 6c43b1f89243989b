#include "engine/net/duel.h"

#include "engine/timeline/packing.h"

// A peer's inputs are never further apart than both sides' prediction and delay, so a byte is
// enough for a tick and for a count.
#define MOST_UNACKNOWLEDGED 120
#define COPY_AFTER MILLISECONDS(3)
#define NEWS_TICKS 3 // a change is repeated on this many ticks before a packet may be left out
#define MOST_COPIES_OWED 8
#define BODY_CAPACITY (DATAGRAM_CAPACITY - STREAM_SEGMENT - 48)

static void choose_delay(Duel *duel) {
    const Connection *connection = duel->connection;
    duel->delay = duel->wanted_delay == DELAY_AUTO
                      ? link_choose_delay(connection->round_trip, connection->jitter, duel->delay)
                      : (u32)duel->wanted_delay;
    match_set_delay(duel->match, duel->delay);
}

void duel_begin(Duel *duel, Microseconds now) {
    choose_delay(duel);
    // The guest's first packet starts the host, so the guest waits for it to get there.
    duel->running = duel->seat != 0;
    duel->clock = tick_clock_make(now + duel->connection->round_trip / 2);
    duel->pace.follows = duel->seat != 0;
    duel->acknowledged = duel->match->timeline.tick;
    duel->copy_at = NEVER;
    duel->due = duel->running ? tick_clock_due(&duel->clock) : NEVER;
    if (duel->running) {
        duel_send(duel, now);
    }
}

void duel_restart_hashes(Duel *duel, u8 generation, u32 tick) {
    duel->generation = generation;
    duel->hash_tick = tick;
    duel->hash_waits = false;
    duel->agreed = tick;
    duel->differs = 0;
}

static bool write_hash(Duel *duel, Writer *out) {
    const Timeline *timeline = &duel->match->timeline;
    u32 tick = timeline_confirmed(timeline) / DUEL_HASH_INTERVAL * DUEL_HASH_INTERVAL;
    if (duel->seat == 0 || tick <= duel->hash_tick || tick < timeline->oldest) {
        return false;
    }
    duel->hash_tick = tick;
    write_u8(out, duel->generation);
    write_u8(out, (u8)tick);
    write_u32(out, (u32)timeline_hash(timeline, tick));
    return true;
}

void duel_send(Duel *duel, Microseconds now) {
    const Timeline *timeline = &duel->match->timeline;
    u8 memory[BODY_CAPACITY];
    Writer head = writer_make(memory, sizeof(memory));
    u32 sections = SECTION_INPUT | (write_hash(duel, &head) ? SECTION_HASH : 0u);
    InputSpan span = {
        .first = duel->acknowledged,
        .count = MIN(timeline->known[duel->seat] - duel->acknowledged, MOST_UNACKNOWLEDGED),
        .seats = 1u << duel->seat,
        .from_rest = duel->acknowledged == 0,
    };
    write_u8(&head, (u8)timeline->known[1 - duel->seat]);
    write_u16(&head, (u16)pace_lead(&duel->pace));
    write_u8(&head, (u8)span.first);
    // Only a storm of changes overfills the body; the later ticks then wait for an answer.
    Writer out;
    do {
        out = head;
        write_u8(&out, (u8)span.count);
        if (duel->changed_tick >= span.first) {
            pack_inputs(&out, timeline, span);
        }
        span.count /= 2;
    } while (out.failed);
    connection_send(duel->connection, duel->wire, (PacketBody){sections, writer_bytes(&out)}, now);
}

// The tick with that low byte that is at or before `ceiling`. It may wrap below zero.
static u32 tick_before(u32 ceiling, u8 low) {
    return ceiling - (u8)(ceiling - low);
}

static void read_hash(Duel *duel, Reader *in) {
    u8 generation = read_u8(in);
    // The guest cannot have confirmed more than we have sent.
    u32 tick = tick_before(duel->match->timeline.known[duel->seat], read_u8(in));
    u32 hash = read_u32(in);
    if (duel->seat == 0 && !in->failed && generation == duel->generation && !duel->hash_waits &&
        tick <= TIMELINE_LAST_TICK) {
        duel->hash_tick = tick;
        duel->hash = hash;
        duel->hash_waits = true;
    }
}

static void compare_hash(Duel *duel) {
    const Timeline *timeline = &duel->match->timeline;
    if (!duel->hash_waits || duel->hash_tick > timeline_confirmed(timeline)) {
        return;
    }
    duel->hash_waits = false;
    if (duel->hash_tick > duel->agreed && duel->hash_tick >= timeline->oldest && !duel->differs) {
        bool same = (u32)timeline_hash(timeline, duel->hash_tick) == duel->hash;
        *(same ? &duel->agreed : &duel->differs) = duel->hash_tick;
    }
}

static void observe_lead(Duel *duel, u32 peer_end, Microseconds now) {
    i64 into_tick = duel->clock.length - (duel->clock.next - now * 1000);
    i64 fraction = MIN(into_tick * PACE_TICK / duel->clock.length, PACE_TICK);
    i64 ticks = (i64)duel->match->timeline.goal - peer_end;
    pace_observe(&duel->pace, (i32)(ticks * PACE_TICK + fraction));
}

void duel_receive(Duel *duel, PacketBody body, Microseconds now) {
    Timeline *timeline = &duel->match->timeline;
    Reader in = reader_make(body.bytes);
    if (!(body.sections & SECTION_INPUT)) {
        return;
    }
    if (body.sections & SECTION_HASH) {
        read_hash(duel, &in);
    }
    u32 peer = 1 - duel->seat;
    u32 known = timeline->known[peer];
    u32 acknowledged = tick_before(timeline->known[duel->seat], read_u8(&in));
    i32 peer_lead = (i16)read_u16(&in);
    InputSpan span = {.first = tick_before(known, read_u8(&in)), .seats = 1u << peer};
    span.count = read_u8(&in);
    // No honest peer runs this far past our inputs.
    u32 horizon = timeline->known[duel->seat] + MOST_UNACKNOWLEDGED;
    if (in.failed || acknowledged > timeline->known[duel->seat] ||
        span.first + span.count > horizon ||
        !unpack_inputs((Bytes){in.data + in.at, reader_left(&in)}, timeline, span)) {
        return;
    }
    duel->acknowledged = MAX(duel->acknowledged, acknowledged);
    pace_hear(&duel->pace, peer_lead);
    if (!duel->running) {
        duel->running = true;
        duel->clock = tick_clock_make(now);
        duel->due = now;
    } else if (timeline->known[peer] > known && !duel->stalled) {
        observe_lead(duel, timeline->known[peer], now);
    }
}

// A longer delay repeats the buttons and a shorter one skips a reading, so it changes only while
// nobody is playing.
static void supply_input(Duel *duel, Microseconds now) {
    Timeline *timeline = &duel->match->timeline;
    if (timeline->goal % 16 == 0 && timeline_summary(timeline, timeline->tick).quiet) {
        choose_delay(duel);
    }
    u32 first = timeline->known[duel->seat];
    if (match_read_inputs(duel->match, duel->last_tick)) {
        duel->changed_tick = first;
        duel->copy_at = duel->copies_owed < MOST_COPIES_OWED ? now + COPY_AFTER : NEVER;
    }
}

static void tick(Duel *duel, Microseconds now) {
    Match *match = duel->match;
    Timeline *timeline = &match->timeline;
    bool pauses = false;
    tick_clock_advance(&duel->clock, pace_step(&duel->pace, &pauses), now);
    u32 goal = MIN(timeline->goal, duel->last_tick);
    bool could_go =
        timeline_run_to(timeline, goal) && goal < duel->last_tick && !match_is_faulted(match);
    duel->stalled = !could_go || goal >= timeline->known[1 - duel->seat] + DUEL_MOST_PREDICTION;
    if (duel->stalled || pauses) {
        match->figures.stalls += could_go;
    } else {
        supply_input(duel, now);
        goal++;
    }
    if (duel->copies_owed > 0 && goal % 2 == 0 &&
        timeline->known[duel->seat] > duel->changed_tick + NEWS_TICKS) {
        duel->copies_owed--;
    } else {
        duel_send(duel, now);
    }
    match_run_to(match, goal);
    compare_hash(duel);
}

void duel_update(Duel *duel, Microseconds now) {
    if (now >= duel->copy_at) {
        duel->copy_at = NEVER;
        duel->copies_owed++;
        duel_send(duel, now);
    }
    while (now >= tick_clock_due(&duel->clock)) {
        tick(duel, now);
    }
    duel->due = MIN(tick_clock_due(&duel->clock), duel->copy_at);
}
