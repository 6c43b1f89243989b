// Do the two games agree? At the last tick both say so. When they do not, they find the first tick
// that differs, each writes a report, and the host's state repairs the guest.
#include "engine/net/session_parts.h"

#include <string.h>

#define REPAIR_MEMORY SECONDS(30)

static void write_report(Session *session, u32 tick, const void *host_state,
                         const void *guest_state) {
    Match *match = session->match;
    const Timeline *timeline = &match->timeline;
    recording_flush_to(&match->recording, timeline, timeline_confirmed(timeline));
    Writer out = writer_make(session->desync.report, sizeof(session->desync.report));
    write_text(&out, "Desync between %s (host) and %s (guest), as the %s saw it\r\n",
               session->lobby.names[0], session->lobby.names[1],
               session_is_host(session) ? "host" : "guest");
    write_text(&out, "First differing tick: %u\r\nRules: %016llx\r\nRecording: %s\r\n\r\n", tick,
               (unsigned long long)timeline->code->description.fingerprint,
               match->recording.file ? match->recording.path : "none");
    write_text(&out, "field: host / guest\r\n");
    fields_write_differences(&timeline->code->fields, host_state, guest_state, "\r\n", &out);
    write_text(&out, "\r\n");

    char path[PATH_CAPACITY];
    Problem problem;
    bool saved = data_folder_save_dated(match->folder, "desyncs",
                                        session_is_host(session) ? "host.txt" : "guest.txt",
                                        writer_bytes(&out), path, &problem);
    match->figures.desyncs++;
    banners_show(
        match->banners, TOPIC_PEER, TONE_WARNING,
        "A desync at tick %u was repaired from the host's state. %s %s", tick,
        saved ? "The report is" : "No report could be written:", saved ? path : problem.text);
}

static void post_evidence(Session *session, u32 tick) {
    const Timeline *timeline = &session->match->timeline;
    Writer out = session_draft(session);
    write_u8(&out, session->generation);
    write_u32(&out, tick);
    pack_state(&out, timeline_snapshot(timeline, tick), timeline->state_size);
    session_post(session->peers, MESSAGE_EVIDENCE, &out);
}

// The host sends a hash for each tick in doubt, for the guest to find the first that differs.
static void ask(Session *session, u32 differs) {
    const Timeline *timeline = &session->match->timeline;
    u32 first = MAX(MIN(session->duel.agreed, differs), timeline->oldest);
    Writer out = session_draft(session);
    write_u8(&out, session->generation);
    write_u32(&out, first);
    for (u32 tick = first; tick <= differs; tick++) {
        write_u32(&out, (u32)timeline_hash(timeline, tick));
    }
    session_post(session->peers, MESSAGE_HASHES, &out);
    session->desync.asked = true;
}

bool verdict_read_hashes(Session *session, Reader *in) {
    const Timeline *timeline = &session->match->timeline;
    u8 generation = read_u8(in);
    u32 tick = read_u32(in);
    if (session->phase != SESSION_MATCH || generation != session->generation) {
        return !in->failed;
    }
    for (; reader_left(in) > sizeof(u32); tick++) {
        u32 hash = read_u32(in);
        if (timeline_is_settled(timeline, tick) && (u32)timeline_hash(timeline, tick) != hash) {
            break;
        }
    }
    u32 confirmed = timeline_confirmed(timeline);
    tick = CLAMP(tick, timeline->oldest, confirmed);
    session->desync.asked = true;
    session->desync.evidence_tick = tick;
    memcpy(&session->desync.evidence, timeline_snapshot(timeline, tick), timeline->state_size);
    post_evidence(session, tick);
    return !in->failed;
}

void verdict_give_up(Session *session) {
    session_end(session, FAREWELL_DESYNC, OUTCOME_DESYNC,
                "The two games keep drifting apart, so the match was ended. The reports are in "
                "the desyncs folder.");
}

static void repair(Session *session) {
    Desync *desync = &session->desync;
    Timeline *timeline = &session->match->timeline;
    Microseconds *oldest = &desync->times[desync->count % REPAIRS_BEFORE_GIVING_UP];
    if (desync->count++ >= REPAIRS_BEFORE_GIVING_UP && session->now - *oldest < REPAIR_MEMORY) {
        verdict_give_up(session);
        return;
    }
    *oldest = session->now;
    states_share(session, timeline->code, timeline_snapshot(timeline, timeline_confirmed(timeline)),
                 STATE_REPAIR);
}

// The peer's state is only compared and printed; the game never sees it.
bool verdict_read_evidence(Session *session, Reader *in) {
    const Timeline *timeline = &session->match->timeline;
    u8 generation = read_u8(in);
    u32 tick = read_u32(in);
    if (session->phase != SESSION_MATCH || generation != session->generation ||
        !session->desync.asked) {
        return !in->failed;
    }
    if (!unpack_state(read_bytes(in, reader_left(in)), &session->received, timeline->state_size)) {
        return false;
    }
    if (!session_is_host(session)) {
        session->desync.asked = false;
        write_report(session, session->desync.evidence_tick, &session->received,
                     &session->desync.evidence);
        return true;
    }
    // After a long wait the host may no longer have that tick, and offers its nearest.
    u32 confirmed = timeline_confirmed(timeline);
    u32 nearest = CLAMP(tick, timeline->oldest, confirmed);
    write_report(session, tick, timeline_snapshot(timeline, nearest), &session->received);
    post_evidence(session, nearest);
    repair(session);
    return true;
}

bool verdict_read_finish(Session *session, Reader *in) {
    u8 generation = read_u8(in);
    Finish finish = {.known = true, .tick = read_u32(in)};
    finish.hash = read_u64(in);
    if (session->phase != SESSION_MATCH || generation != session->generation) {
        return reader_done(in);
    }
    // The peer confirmed that tick with its last input, so we cannot be past it.
    Timeline *timeline = &session->match->timeline;
    if (!reader_done(in) || finish.tick < timeline_confirmed(timeline) ||
        finish.tick > timeline->known[session->duel.seat]) {
        return false;
    }
    session->peer_finish = finish;
    session->duel.last_tick = MIN(session->duel.last_tick, finish.tick);
    // At once, so that no later tick can be confirmed.
    timeline_run_to(timeline, MIN(timeline->goal, session->duel.last_tick));
    return true;
}

static void finish_match(Session *session) {
    Match *match = session->match;
    u32 tick = session->duel.last_tick;
    if (!session->finish.known) {
        session->finish = (Finish){true, tick, timeline_hash(&match->timeline, tick)};
        Writer out = session_draft(session);
        write_u8(&out, session->generation);
        write_u32(&out, tick);
        write_u64(&out, session->finish.hash);
        session_post(session->peers, MESSAGE_FINISH, &out);
    }
    if (!session->peer_finish.known || session->peer_finish.tick != tick) {
        return;
    }
    if (session->peer_finish.hash != session->finish.hash) {
        session->duel.differs = session->duel.differs ? session->duel.differs : tick;
    } else if (match->last_tick != NO_LAST_TICK && match->last_tick != tick) {
        session_end(session, FAREWELL_FINISHED, OUTCOME_DISCONNECTED,
                    "%s ended the match at tick %u, before tick %u.", session->peers[0].name, tick,
                    match->last_tick);
    } else {
        session_end(session, FAREWELL_FINISHED, OUTCOME_OK,
                    "The match ended at tick %u, and both sides agree.", tick);
    }
}

void verdict_update(Session *session) {
    if (session->phase != SESSION_MATCH || session->setup.role == ROLE_SPECTATOR) {
        return;
    }
    if (timeline_confirmed(&session->match->timeline) >= session->duel.last_tick) {
        finish_match(session);
    }
    if (session->duel.differs && !session->desync.asked && session_is_host(session) &&
        session->phase == SESSION_MATCH) {
        ask(session, session->duel.differs);
    }
}
