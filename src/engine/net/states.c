// A match's start, a repair, an edited level and new rules are one act: the host puts a state at
// its confirmed tick and sends it, and everyone runs their inputs on from there.
#include "base/text.h"
#include "engine/log.h"
#include "engine/net/session_parts.h"

static void begin_match(Session *session, GameCode *code, u32 tick, const void *state, u32 seed) {
    Match *match = session->match;
    Role role = session->setup.role;
    SeatNames names = {0};
    MatchStart start = {
        code,           role == ROLE_HOST ? &session->choice : NULL, tick, state, seed, GAME_SEATS,
        .names = &names};
    for (u32 seat = 0; seat < GAME_SEATS; seat++) {
        start.sources[seat].kind = seat == (u32)role ? session->setup.player : SEAT_ELSEWHERE;
        TEXT_COPY(names.of[seat], session->lobby.names[seat]);
    }
    match_begin(match, &start);
    session->phase = SESSION_MATCH;
    session->watching = (Watching){.clock = tick_clock_make(session->now), .filling = true};
    session->duel = (Duel){
        .match = match,
        .connection = &session->peers[0].connection,
        .wire = &session->wire,
        .seat = role == ROLE_HOST ? 0 : 1,
        .wanted_delay = session->setup.delay,
        .last_tick = match->last_tick,
    };
    if (role != ROLE_SPECTATOR) {
        duel_begin(&session->duel, session->now);
    }
}

static void note_new_state(Session *session, u8 generation, u32 tick) {
    session->generation = generation;
    session->finish.known = false;
    session->peer_finish.known = false;
    session->desync.asked = false;
    duel_restart_hashes(&session->duel, generation, tick);
}

void states_post(Session *session, Peer *peer, StateReason reason) {
    const Timeline *timeline = &session->match->timeline;
    u32 tick = timeline_confirmed(timeline);
    Writer out = session_draft(session);
    write_u8(&out, (u8)reason);
    write_u8(&out, session->generation);
    write_u32(&out, tick);
    write_u32(&out, session->match->settings.seed);
    write_u64(&out, timeline->code->description.fingerprint);
    pack_state(&out, timeline_snapshot(timeline, tick), timeline->state_size);
    session_post(peer, MESSAGE_STATE, &out);
    peer->fed = tick;
    peer->origin = tick;
}

static void post_to_all(Session *session, StateReason reason) {
    note_new_state(session, (u8)(session->generation + 1), session->match->timeline.tick);
    for (u32 i = 0; i < SESSION_PEERS; i++) {
        if (peer_is_active(&session->peers[i])) {
            states_post(session, &session->peers[i], reason);
        }
    }
}

// Our newest build, unless the peer has crashed and falls back on our previous one.
static GameCode *wished_build(const Session *session) {
    const Reloader *builds = session->match->reloader;
    GameCode *refuge = builds->previous;
    if (session->peer_wish.holds && refuge && !refuge->crashed &&
        refuge->description.fingerprint == session->peer_wish.fingerprint &&
        refuge->description.fingerprint != builds->running->description.fingerprint) {
        return refuge;
    }
    return builds->staged ? builds->staged : builds->running;
}

static GameCode *agreed_build(const Session *session) {
    GameCode *wished = wished_build(session);
    bool agreed = wished->description.fingerprint == session->peer_wish.fingerprint;
    return agreed ? wished : session->match->reloader->running;
}

void states_start_match(Session *session) {
    Match *match = session->match;
    GameCode *code = agreed_build(session);
    Problem problem;
    session->lobby.ready[0] = false;
    session->lobby.ready[1] = false;
    session->changed = true;
    if (!match_settings_init(&session->choice, code, &session->received, &problem)) {
        banners_show(match->banners, TOPIC_LEVEL, TONE_WARNING, "%s", problem.text);
        return;
    }
    begin_match(session, code, 0, &session->received, session->choice.seed);
    post_to_all(session, STATE_START);
}

void states_share(Session *session, GameCode *code, const void *state, StateReason reason) {
    Timeline *timeline = &session->match->timeline;
    spectators_feed(session, true);
    match_put_state(session->match, code, timeline_confirmed(timeline), state, reason);
    post_to_all(session, reason);
    match_run_to(session->match, timeline->goal);
}

// Once the host has told its last hash, a guest that can get there may end the match on it.
static bool may_share_state(const Session *session) {
    return session_is_host(session) && session->phase == SESSION_MATCH &&
           (!session->finish.known || session->peer_wish.holds);
}

void session_follow_level(Session *session) {
    Match *match = session->match;
    LevelEdit edit;
    if (may_share_state(session) && match_poll_level(match, &edit, &session->received)) {
        states_share(session, match->reloader->running, &session->received, STATE_LEVEL);
    }
}

static bool go_on_from(Session *session, GameCode *code, u32 tick, StateReason reason) {
    Match *match = session->match;
    Timeline *timeline = &match->timeline;
    bool watches = session->setup.role == ROLE_SPECTATOR;
    // The host confirmed this tick, so it cannot be past our inputs, nor long gone.
    if (tick > timeline->known[1] || tick > session->duel.last_tick ||
        tick + TIMELINE_INPUTS / 2 < timeline->goal) {
        return false;
    }
    // The host's inputs stop when it leaves the match. That news is next, but its rules still
    // count.
    if (timeline->known[0] < tick) {
        match_end(match);
        while (timeline->known[0] < tick) {
            timeline_add_input(timeline, 0, timeline->held[0]);
        }
    }
    timeline_run_to(timeline, MAX(timeline->goal, tick));
    match_put_state(match, code, tick, &session->received, reason);
    if (watches) {
        timeline_forget_future(timeline);
        session->watching.check_tick = 0;
        session->watching.asked = false;
    } else {
        match_run_to(match, timeline->goal);
    }
    if (reason == STATE_LEVEL) {
        banners_show(match->banners, TOPIC_LEVEL, TONE_NOTE, "The host has changed the level.");
    }
    return true;
}

bool states_read(Session *session, Reader *in) {
    Match *match = session->match;
    bool watches = session->setup.role == ROLE_SPECTATOR;
    u32 reason = read_u8(in);
    u8 generation = read_u8(in);
    u32 tick = read_u32(in);
    u32 seed = read_u32(in);
    u64 fingerprint = read_u64(in);
    GameCode *code = reloader_find(match->reloader, fingerprint);
    Bytes packed = read_bytes(in, reader_left(in));
    bool starts = reason == STATE_START;
    if (in->failed || reason > STATE_REPAIR || starts == (session->phase == SESSION_MATCH) ||
        tick > (starts && !watches ? 0 : TIMELINE_LAST_TICK / 2)) {
        return false;
    }
    if (watches && tick > match->last_tick) {
        watching_catch_up(session);
        session_end(session, FAREWELL_LEFT, OUTCOME_ERROR, "The match is past tick %u already.",
                    match->last_tick);
        return true;
    }
    // A build that has crashed can still hold the state for the next one.
    if (!code && fingerprint == match->reloader->running->description.fingerprint) {
        code = match->reloader->running;
    }
    if (!code) {
        watching_catch_up(session);
        session_end(session, FAREWELL_OTHER_RULES, OUTCOME_REFUSED,
                    "The match has changed to different rules, which this game.dll lacks. Get the "
                    "host's build and join again.");
        return true;
    }
    Problem problem;
    if (!unpack_checked_state(code, packed, &session->received, &problem)) {
        log_format(session->wire.platform, "Refused the host's state: %s", problem.text);
        return false;
    }
    if (starts) {
        match->settings.path[0] = 0;
        begin_match(session, code, tick, &session->received, seed);
    } else if (!go_on_from(session, code, tick, (StateReason)reason)) {
        return false;
    }
    note_new_state(session, generation, tick);
    return true;
}

static void post_wish(Session *session) {
    if (!session_is_host(session)) {
        session->wish_count++;
        session->match->reloader->pinned = true;
    }
    Writer out = session_draft(session);
    write_u64(&out, session->wish.fingerprint);
    write_u8(&out, session->wish.holds);
    write_u8(&out, session->wish_count);
    session_post(session->peers, MESSAGE_WISH, &out);
}

// The host answers each wish, so that the guest knows when an earlier one can no longer be granted.
bool states_read_wish(Session *session, Reader *in) {
    session->peer_wish.fingerprint = read_u64(in);
    session->peer_wish.holds = read_u8(in) != 0;
    session->wishing = true;
    u8 count = read_u8(in);
    if (session_is_host(session)) {
        session->wish_count = count;
        post_wish(session);
    } else {
        session->match->reloader->pinned = count != session->wish_count;
    }
    return reader_done(in);
}

static void say_who_waits(Session *session) {
    Match *match = session->match;
    u64 playing = match->reloader->running->description.fingerprint;
    bool we_wish = session->wish.fingerprint != playing;
    bool they_wish = session->peer_wish.fingerprint != playing;
    const char *name = session->peers[0].name;
    Banners *banners = match->banners;
    if (session->peer_wish.holds) {
        banners_show(banners, TOPIC_RULES, TONE_STATUS,
                     "%s's game has crashed, and the match waits for its next good build.", name);
    } else if (session->wish.fingerprint == session->peer_wish.fingerprint) {
        banners_clear(banners, TOPIC_RULES);
    } else if (we_wish && they_wish) {
        banners_show(banners, TOPIC_RULES, TONE_STATUS,
                     "You and %s have built different new rules. Each waits for the other.", name);
    } else if (we_wish) {
        banners_show(banners, TOPIC_RULES, TONE_STATUS,
                     "Your new rules are waiting for %s to build the same.", name);
    } else {
        banners_show(banners, TOPIC_RULES, TONE_STATUS,
                     "%s has new rules, and is waiting for you to build the same.", name);
    }
}

void states_follow_builds(Session *session) {
    Match *match = session->match;
    Reloader *builds = match->reloader;
    bool at_rest = !builds->staged && !match_is_faulted(match) && !session->wishing;
    if (at_rest || session->phase == SESSION_WAITING || session->setup.role == ROLE_SPECTATOR) {
        return;
    }
    GameCode *agreed = agreed_build(session);
    if (may_share_state(session) &&
        agreed->description.fingerprint != builds->running->description.fingerprint) {
        const Timeline *timeline = &match->timeline;
        const void *confirmed = timeline_snapshot(timeline, timeline_confirmed(timeline));
        if (match_migrate(match, agreed, confirmed, &session->received)) {
            states_share(session, agreed, &session->received, STATE_RELOAD);
        }
    }
    Wish wish = {wished_build(session)->description.fingerprint, match_is_faulted(match)};
    if (wish.fingerprint != session->wish.fingerprint || wish.holds != session->wish.holds) {
        session->wish = wish;
        post_wish(session);
    }
    say_who_waits(session);
    session->wishing = builds->staged || wish.holds || match->banners->topics[TOPIC_RULES].text[0];
}
