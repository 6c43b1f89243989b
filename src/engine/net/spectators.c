// The host feeds spectators the confirmed inputs, reliably, and never waits for them. They play a
// little behind, with no prediction.
#include "engine/net/session_parts.h"

#define FEED_TICKS 6
#define FEED_MOST 60
#define CUSHION 18 // ticks in hand before playing
#define TOO_FAR_BEHIND 90
#define STATE_INTERVAL SECONDS(1)

static void feed(Session *session, Peer *peer, u32 until) {
    const Timeline *timeline = &session->match->timeline;
    while (peer->fed < until) {
        InputSpan span = {.first = peer->fed,
                          .count = MIN(until - peer->fed, FEED_MOST),
                          .seats = 3,
                          .from_rest = peer->fed == peer->origin};
        peer->fed += span.count;
        // A hash now and then is enough to notice that a spectator has strayed.
        bool checked = peer->fed / FEED_MOST != span.first / FEED_MOST &&
                       timeline_is_settled(timeline, peer->fed);
        Writer out = session_draft(session);
        write_u8(&out, (u8)span.count);
        write_u8(&out, checked);
        if (checked) {
            write_u32(&out, (u32)timeline_hash(timeline, peer->fed));
        }
        pack_inputs(&out, timeline, span);
        session_post(peer, MESSAGE_FEED, &out);
    }
}

void spectators_feed(Session *session, bool everything) {
    u32 confirmed = timeline_confirmed(&session->match->timeline);
    for (Peer *peer = session->peers + 1; peer < session->peers + SESSION_PEERS; peer++) {
        if (peer_is_active(peer) && (everything || confirmed >= peer->fed + FEED_TICKS)) {
            feed(session, peer, confirmed);
        }
    }
}

void spectators_resend_state(Session *session, Peer *peer) {
    if (session->phase == SESSION_MATCH &&
        (!peer->state_asked_at || session->now - peer->state_asked_at > STATE_INTERVAL)) {
        peer->state_asked_at = session->now;
        feed(session, peer, timeline_confirmed(&session->match->timeline));
        states_post(session, peer, STATE_REPAIR);
    }
}

// A second at a time, which is what the recording needs for its hashes.
static void run_to(Session *session, u32 goal) {
    Match *match = session->match;
    Watching *watching = &session->watching;
    const Timeline *timeline = &match->timeline;
    goal = MIN(goal, match->last_tick);
    while (timeline->tick < goal && match_run_to(match, MIN(goal, timeline->tick + FEED_MOST))) {
        if (!watching->check_tick || !timeline_is_settled(timeline, watching->check_tick)) {
            continue;
        }
        if ((u32)timeline_hash(timeline, watching->check_tick) != watching->check_hash) {
            match->figures.desyncs += !watching->asked;
            watching->asked = true;
            Writer out = session_draft(session);
            session_post(session->peers, MESSAGE_WANT_STATE, &out);
        }
        watching->check_tick = 0;
    }
    if (timeline->tick == match->last_tick) {
        session_end(session, FAREWELL_LEFT, watching->asked ? OUTCOME_DESYNC : OUTCOME_OK,
                    "Watched up to tick %u%s.", timeline->tick,
                    watching->asked ? ", but this game differs from the host's" : "");
    }
}

bool watching_read_feed(Session *session, Reader *in) {
    Timeline *timeline = &session->match->timeline;
    Watching *watching = &session->watching;
    InputSpan span = {.first = timeline_known(timeline), .seats = 3};
    span.count = read_u8(in);
    bool checked = read_u8(in) != 0;
    u32 hash = checked ? read_u32(in) : 0;
    if (in->failed || session->phase != SESSION_MATCH ||
        span.first - timeline->tick > TIMELINE_INPUTS / 2 ||
        !unpack_inputs(read_bytes(in, reader_left(in)), timeline, span)) {
        return false;
    }
    if (checked && watching->check_tick <= timeline->oldest) {
        watching->check_tick = span.first + span.count;
        watching->check_hash = hash;
    }
    if (timeline_known(timeline) > timeline->tick + TOO_FAR_BEHIND) {
        run_to(session, timeline_known(timeline) - CUSHION);
    }
    return true;
}

void watching_catch_up(Session *session) {
    if (session->phase == SESSION_MATCH && session->setup.role == ROLE_SPECTATOR) {
        run_to(session, timeline_known(&session->match->timeline));
    }
}

void watching_update(Session *session) {
    Watching *watching = &session->watching;
    const Timeline *timeline = &session->match->timeline;
    while (session->phase == SESSION_MATCH && session->now >= tick_clock_due(&watching->clock)) {
        u32 known = timeline_known(timeline);
        i64 spare = known - timeline->tick;
        bool has_all = known >= session->match->last_tick;
        watching->filling = !has_all && spare < (watching->filling ? CUSHION : 1);
        // Up to a twentieth faster or slower, to keep the cushion.
        i64 length = TICK_NANOSECONDS - TICK_NANOSECONDS * CLAMP(spare - CUSHION, -10, 10) / 200;
        tick_clock_advance(&watching->clock, length, session->now);
        run_to(session, timeline->tick + !watching->filling);
    }
}
