// Who gets in, and what everyone sees and agrees on before a match.
#include "base/text.h"
#include "engine/log.h"
#include "engine/net/session_parts.h"

#define LOBBY_BACKLOG 256 // bytes

static void name_or(char name[PLAYER_NAME_CAPACITY], const char *given, const char *fallback) {
    text_clean(name, PLAYER_NAME_CAPACITY, given);
    if (!name[0]) {
        text_copy(name, PLAYER_NAME_CAPACITY, fallback);
    }
}

static void post_lobby(Session *session, Peer *peer) {
    const Lobby *lobby = &session->lobby;
    Writer out = session_draft(session);
    write_u8(&out, session->phase == SESSION_MATCH);
    for (u32 seat = 0; seat < GAME_SEATS; seat++) {
        write_string(&out, lobby->names[seat]);
        write_u8(&out, lobby->ready[seat]);
    }
    write_string(&out, lobby->mode);
    write_string(&out, lobby->level);
    write_u8(&out, (u8)lobby->spectators);
    session_post(peer, MESSAGE_LOBBY, &out);
}

static void publish(Session *session) {
    session->changed = false;
    for (u32 i = 0; i < SESSION_PEERS; i++) {
        post_lobby(session, &session->peers[i]);
    }
}

static void read_clean(Reader *in, char *out, u32 capacity) {
    char raw[64];
    read_string(in, raw, capacity);
    text_clean(out, capacity, raw);
}

bool lobby_read(Session *session, Reader *in) {
    Lobby *lobby = &session->lobby;
    bool in_match = read_u8(in) != 0;
    for (u32 seat = 0; seat < GAME_SEATS; seat++) {
        read_clean(in, lobby->names[seat], PLAYER_NAME_CAPACITY);
        lobby->ready[seat] = read_u8(in) != 0;
    }
    read_clean(in, lobby->mode, sizeof(lobby->mode));
    read_clean(in, lobby->level, sizeof(lobby->level));
    lobby->spectators = read_u8(in);
    name_or(session->peers[0].name, lobby->names[0], "The host");
    if (!in_match) {
        watching_catch_up(session); // which may reach the last tick, and leave
    }
    bool first = session->phase == SESSION_WAITING;
    if (!in_match && (first || session->phase == SESSION_MATCH)) {
        match_end(session->match);
        session->phase = SESSION_LOBBY;
        if (session->setup.always_ready || (first && session->setup.skips_lobby)) {
            session_set_ready(session, true);
        }
    }
    return reader_done(in);
}

void session_choose(Session *session, const MatchSettings *source, const char *level_name) {
    session->choice = *source;
    TEXT_COPY(session->lobby.mode, source->mode);
    TEXT_COPY(session->lobby.level, level_name);
    session->changed = true;
}

void session_set_ready(Session *session, bool ready) {
    if (session->phase == SESSION_LOBBY && session_is_host(session)) {
        session->lobby.ready[0] = ready;
        session->changed = true;
    } else if (session->phase == SESSION_LOBBY && session->setup.role == ROLE_GUEST) {
        Writer out = session_draft(session);
        write_u8(&out, session->generation);
        write_u8(&out, ready);
        session_post(session->peers, MESSAGE_READY, &out);
    }
}

// One from before the last match would start the next while the guest still sends inputs for that.
bool lobby_read_ready(Session *session, Reader *in) {
    u8 generation = read_u8(in);
    bool ready = read_u8(in) != 0;
    if (session->phase == SESSION_LOBBY && generation == session->generation) {
        session->lobby.ready[1] = ready;
        session->changed = true;
    }
    return reader_done(in);
}

void session_return_to_lobby(Session *session) {
    if (session->phase == SESSION_MATCH && session_is_host(session)) {
        spectators_feed(session, true);
        match_end(session->match);
        session->phase = SESSION_LOBBY;
        session->lobby.ready[0] = session->setup.always_ready;
        session->choice.seed = random_mix(session->choice.seed + 1);
        publish(session);
    } else if (session->phase == SESSION_MATCH && session->setup.role == ROLE_GUEST) {
        Writer out = session_draft(session);
        session_post(session->peers, MESSAGE_TO_LOBBY, &out);
    }
}

void lobby_update(Session *session) {
    if (!session_is_host(session)) {
        return;
    }
    Lobby *lobby = &session->lobby;
    if (session->phase == SESSION_LOBBY && lobby->ready[0] && lobby->ready[1]) {
        states_start_match(session);
    }
    if (!session->changed) {
        return;
    }
    lobby->spectators = 0;
    for (u32 i = 1; i < SESSION_PEERS; i++) {
        lobby->spectators += peer_is_active(&session->peers[i]);
    }
    // News waits for a guest that is behind, or spectators who come and go could fill its stream.
    if (stream_backlog(&session->peers[0].connection.stream) < LOBBY_BACKLOG) {
        publish(session);
    }
}

static Refusal find_place(Session *session, const Introduction *introduction, Peer **place) {
    if (introduction->fingerprint != session->match->reloader->running->description.fingerprint) {
        return REFUSAL_RULES;
    }
    Peer *end = session->peers + (introduction->watches ? SESSION_PEERS : 1);
    for (*place = session->peers + introduction->watches; *place < end; ++*place) {
        if (!(*place)->present) {
            return REFUSAL_NONE;
        }
    }
    return introduction->watches ? REFUSAL_STANDS_FULL : REFUSAL_SEATS_FULL;
}

static void welcome(Session *session, Peer *peer, const Visitor *visitor) {
    door_admit(&session->door, visitor);
    connection_open(&peer->connection, &visitor->address, &visitor->keys, visitor->round_trip,
                    session->now);
    session->peer_count = MAX(session->peer_count, (u32)(peer - session->peers) + 1);
    peer->present = true;
    peer->overflowed = false;
    peer->leave_by = 0;
    peer->state_asked_at = 0;
    name_or(peer->name, visitor->introduction.name, "Guest");
    log_format(session->wire.platform, "%s joined from %s%s", peer->name,
               address_text(&visitor->address).text, peer == session->peers ? "" : " to watch");
    if (peer == session->peers) {
        TEXT_COPY(session->lobby.names[1], peer->name);
        session->peer_wish = (Wish){.fingerprint = visitor->introduction.fingerprint};
        session->wish = session->peer_wish;
        session->phase = SESSION_LOBBY;
        session->lobby.ready[0] = session->setup.skips_lobby;
        session->lobby.ready[1] = session->setup.skips_lobby;
        publish(session);
    } else {
        post_lobby(session, peer);
        session->changed = true;
    }
    if (session->phase == SESSION_MATCH) {
        states_post(session, peer, STATE_START);
    }
}

static void answer_door(Session *session, const NetAddress *from, Bytes datagram) {
    static const char *const causes[] = {
        [REFUSAL_VERSION] = "they have another version of Retcon",
        [REFUSAL_RULES] = "their game has different rules. Both need the same game.dll",
        [REFUSAL_PASSWORD] = "their password or invite code is wrong",
    };
    Visitor visitor;
    if (!door_receive(&session->door, &session->wire, from, datagram, session->now, &visitor)) {
        return;
    }
    Peer *place = NULL;
    Refusal refusal = visitor.refusal;
    if (!refusal) {
        refusal = find_place(session, &visitor.introduction, &place);
        if (!refusal) {
            welcome(session, place, &visitor);
            return;
        }
        door_refuse(&session->wire, &visitor, refusal, session->now);
    }
    // Strangers cannot cover a match with banners, or fill the log.
    const Banner *shown = &session->match->banners->topics[TOPIC_PEER];
    if (session->phase != SESSION_MATCH && (u32)refusal < COUNT_OF(causes) &&
        (!shown->text[0] || session->now - shown->since > SECONDS(1))) {
        banners_show(session->match->banners, TOPIC_PEER, TONE_WARNING, "Refused %s: %s.",
                     address_text(from).text, causes[refusal]);
    }
}

static void hear_refusal(Session *session, Refusal refusal) {
    static const struct {
        const char *story;
        Offer offer;
    } refusals[] = {
        [REFUSAL_VERSION] = {"The host has another version of Retcon. Both need the same one.",
                             OFFER_NONE},
        [REFUSAL_RULES] = {"The host's game has different rules. Both need the same version of "
                           "Retcon, or the same game.dll.",
                           OFFER_NONE},
        [REFUSAL_PASSWORD] = {"That password or invite code is wrong. Ask the host for it again.",
                              OFFER_PASSWORD},
        [REFUSAL_SEATS_FULL] = {"That match is full. You can watch it.", OFFER_WATCH},
        [REFUSAL_STANDS_FULL] = {"That match is full: it has " QUOTE(
                                     SESSION_SPECTATORS) " spectators already. Try again later.",
                                 OFFER_NONE},
        [REFUSAL_NEEDS_PASSWORD] = {"That match is private. Ask the host for its password or "
                                    "invite code.",
                                    OFFER_PASSWORD},
        [REFUSAL_NOT_PRIVATE] = {"That match has no password, so it is not the one you were "
                                 "invited to. Join without one to play it anyway.",
                                 OFFER_NONE},
        [REFUSAL_OLD_INVITE] = {"That invite code is wrong: a game answered, but not the one that "
                                "it was made for. Each time "
                                "your friend hosts there is a new code, so ask for that.",
                                OFFER_NONE},
    };
    session->peers[0].present = false;
    session->offer = refusals[refusal].offer;
    session_end(session, FAREWELL_LEFT, OUTCOME_REFUSED, "%s", refusals[refusal].story);
}

void lobby_receive_handshake(Session *session, const NetAddress *from, Bytes datagram) {
    Knock *knock = &session->knock;
    Peer *host = session->peers;
    if (session_is_host(session) && session->phase != SESSION_LEAVING) {
        answer_door(session, from, datagram);
    } else if (session->phase == SESSION_WAITING && host->connection.newest == 0) {
        if (knock_receive(knock, &session->wire, from, datagram, session->now)) {
            connection_open(&host->connection, from, &knock->keys, knock->round_trip, session->now);
            host->present = true;
            TEXT_COPY(host->name, "The host");
        } else if (knock->refusal) {
            hear_refusal(session, knock->refusal);
        }
    }
}

Microseconds lobby_knock(Session *session) {
    Knock *knock = &session->knock;
    if (session->peers[0].connection.newest > 0) {
        return NEVER;
    }
    if (!knock->challenged) {
        knock->introduction.fingerprint =
            session->match->reloader->running->description.fingerprint;
        session->wish.fingerprint = knock->introduction.fingerprint;
    }
    session->peer_wish = session->wish;
    return knock_update(knock, &session->wire, session->now);
}
