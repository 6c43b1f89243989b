#include "base/text.h"
#include "engine/log.h"
#include "engine/net/session_parts.h"

#include <string.h>

#define LINGER SECONDS(2)
#define SILENCE_SHOWN MILLISECONDS(600)
#define DEAFNESS_SHOWN MILLISECONDS(1500)
#define PARTING_COPIES 3

bool session_open(Session *session, Match *match, const SessionSetup *setup, Microseconds now,
                  Problem *problem) {
    session_close(session);
    memset(session, 0, sizeof(*session));
    if (!wire_open(&session->wire, match->folder.platform, setup->bind, setup->link, problem)) {
        return false;
    }
    session->match = match;
    session->setup = *setup;
    session->setup.name = NULL;
    session->setup.password = NULL;
    session->phase = SESSION_WAITING;
    session->now = now;
    session->peer_count = 1;
    session->wish.fingerprint = match->reloader->running->description.fingerprint;
    if (setup->role == ROLE_HOST) {
        text_clean(session->lobby.names[0], PLAYER_NAME_CAPACITY, setup->name);
        door_open(&session->door, match->folder.platform, setup->password);
    } else {
        Introduction introduction = {.watches = setup->role == ROLE_SPECTATOR,
                                     .fingerprint = session->wish.fingerprint};
        text_clean(introduction.name, sizeof(introduction.name), setup->name);
        knock_start(&session->knock, match->folder.platform, &introduction, setup->password, now);
    }
    return true;
}

void session_close(Session *session) {
    wire_close(&session->wire);
    session->phase = SESSION_CLOSED;
}

Writer session_draft(Session *session) {
    return writer_make(session->draft, sizeof(session->draft));
}

void session_post(Peer *peer, MessageType type, const Writer *draft) {
    ASSERT(!draft->failed);
    if (peer_is_active(peer) && !peer->overflowed) {
        peer->overflowed = !stream_post(&peer->connection.stream, type, writer_bytes(draft));
    }
}

static bool is_duelling(const Session *session, const Peer *peer) {
    return session->phase == SESSION_MATCH && peer == session->peers &&
           session->setup.role != ROLE_SPECTATOR;
}

// Whatever goes to the other player carries our inputs, so a state never overtakes them.
static void send_packet(Session *session, Peer *peer) {
    if (is_duelling(session, peer)) {
        duel_send(&session->duel, session->now);
    } else {
        connection_send(&peer->connection, &session->wire, (PacketBody){0}, session->now);
    }
}

static void say_goodbye(Session *session, Peer *peer, Farewell farewell) {
    if (!peer_is_active(peer)) {
        return;
    }
    const u8 reason = (u8)farewell;
    stream_post(&peer->connection.stream, MESSAGE_BYE, (Bytes){&reason, 1});
    bool is_heard =
        peer->connection.newest > 0 && session->now - peer->connection.heard_at < LINGER;
    peer->leave_by = session->now + (is_heard ? LINGER : MILLISECONDS(100));
    send_packet(session, peer);
}

void session_end(Session *session, Farewell farewell, Outcome outcome, const char *pattern, ...) {
    if (session->phase == SESSION_CLOSED || session->phase == SESSION_LEAVING) {
        return;
    }
    va_list arguments;
    va_start(arguments, pattern);
    text_format_list(session->ending, sizeof(session->ending), pattern, arguments);
    va_end(arguments);
    session->outcome = outcome;
    if (session->phase == SESSION_MATCH) {
        spectators_feed(session, true);
        match_end(session->match);
    }
    session->phase = SESSION_LEAVING;
    bool blames_guest = farewell > FAREWELL_FINISHED && farewell != FAREWELL_DESYNC;
    for (u32 i = 0; i < SESSION_PEERS; i++) {
        say_goodbye(session, &session->peers[i],
                    i > 0 && blames_guest ? FAREWELL_GUEST_GONE : farewell);
    }
    banners_clear(session->match->banners, TOPIC_RULES);
    session->match->reloader->pinned = false;
}

void session_leave(Session *session) {
    session_end(session, FAREWELL_LEFT, OUTCOME_OK, "%s", "");
}

static void drop_peer(Session *session, Peer *peer) {
    peer->present = false;
    session->changed = true;
}

static void read_goodbye(Session *session, Peer *peer, u32 farewell) {
    for (u32 i = 0; i < PARTING_COPIES; i++) {
        peer->connection.stream.owes_acknowledgement = true;
        connection_send(&peer->connection, &session->wire, (PacketBody){0}, session->now);
    }
    drop_peer(session, peer);
    if (peer != session->peers) {
        return;
    }
    watching_catch_up(session);
    const char *name = peer->name;
    Farewell onward = FAREWELL_GUEST_GONE;
    if (farewell == FAREWELL_FINISHED && session->match->last_tick == NO_LAST_TICK) {
        session_end(session, onward, OUTCOME_OK, "The match has reached its last tick.");
    } else if (farewell == FAREWELL_DESYNC) {
        verdict_give_up(session);
    } else {
        static const char *const stories[] = {
            [FAREWELL_LEFT] = "has left. Host or join again for another match",
            [FAREWELL_FINISHED] = "has ended the match",
            [FAREWELL_GUEST_GONE] = "has lost the other player, so the match is over",
            [FAREWELL_NONSENSE] = "could not understand this game. Use the same version",
            [FAREWELL_OTHER_RULES] = "lacks the rules of this match. Use the same game.dll",
        };
        session_end(session, onward, OUTCOME_DISCONNECTED, "%s %s.", name,
                    stories[farewell < COUNT_OF(stories) ? farewell : FAREWELL_LEFT]);
    }
}

static bool read_from_spectator(Session *session, Peer *peer, u32 type) {
    if (type == MESSAGE_WANT_STATE) {
        spectators_resend_state(session, peer);
    }
    return type == MESSAGE_WANT_STATE;
}

static bool read_message(Session *session, Message *message) {
    Role role = session->setup.role;
    Reader *in = &message->body;
    switch (message->type) {
    case MESSAGE_LOBBY:
        return role != ROLE_HOST && lobby_read(session, in);
    case MESSAGE_READY:
        return role == ROLE_HOST && lobby_read_ready(session, in);
    case MESSAGE_TO_LOBBY:
        session_return_to_lobby(session);
        return role == ROLE_HOST;
    case MESSAGE_STATE:
        return role != ROLE_HOST && states_read(session, in);
    case MESSAGE_WISH:
        return role != ROLE_SPECTATOR && states_read_wish(session, in);
    case MESSAGE_FINISH:
        return role != ROLE_SPECTATOR && verdict_read_finish(session, in);
    case MESSAGE_HASHES:
        return role == ROLE_GUEST && verdict_read_hashes(session, in);
    case MESSAGE_EVIDENCE:
        return role != ROLE_SPECTATOR && verdict_read_evidence(session, in);
    case MESSAGE_FEED:
        return role == ROLE_SPECTATOR && watching_read_feed(session, in);
    default:
        return false;
    }
}

// A spectator only loses its own place.
static void lose_peer(Session *session, Peer *peer, Farewell farewell, const char *story) {
    if (peer == session->peers) {
        session_end(session, farewell, OUTCOME_DISCONNECTED, "%s %s", peer->name, story);
    } else {
        log_format(session->wire.platform, "The spectator %s %s", peer->name, story);
        say_goodbye(session, peer, farewell);
        session->changed = true;
    }
}

static void read_messages(Session *session, Peer *peer) {
    Stream *stream = &peer->connection.stream;
    Message message;
    bool sound = true;
    while (sound && peer->present && stream->in_size > stream->in_taken &&
           stream_next(stream, &message)) {
        if (message.type == MESSAGE_BYE) {
            verdict_update(session);
            read_goodbye(session, peer, read_u8(&message.body));
        } else if (peer_is_active(peer)) {
            sound = peer == session->peers ? read_message(session, &message)
                                           : read_from_spectator(session, peer, message.type);
        }
    }
    if ((!sound || stream->broken) && peer_is_active(peer)) {
        lose_peer(session, peer, FAREWELL_NONSENSE,
                  "sent something that this game cannot use. Use the same version.");
    }
}

void session_datagram(Session *session, const NetAddress *from, Bytes datagram, Microseconds now) {
    session->now = now;
    if (session->phase == SESSION_CLOSED) {
        return;
    }
    if (!connection_is_packet(datagram)) {
        lobby_receive_handshake(session, from, datagram);
        return;
    }
    // The key, not the address, says whose packet it is.
    for (Peer *peer = session->peers; peer < session->peers + session->peer_count; peer++) {
        PacketBody body;
        if (peer->present &&
            connection_receive(&peer->connection, &session->wire, from, datagram, now, &body)) {
            if (is_duelling(session, peer)) {
                duel_receive(&session->duel, body, now);
            }
            read_messages(session, peer);
            return;
        }
    }
}

static Microseconds tend_peer(Session *session, Peer *peer) {
    Connection *connection = &peer->connection;
    if (peer->leave_by) {
        if (session->now >= peer->leave_by || stream_is_drained(&connection->stream)) {
            drop_peer(session, peer);
            return NEVER;
        }
    } else if (session->now - connection->heard_at > CONNECTION_TIMEOUT) {
        lose_peer(session, peer, FAREWELL_GUEST_GONE,
                  "has not been heard for 30 seconds. Check both connections and try again.");
    } else if (peer->overflowed) {
        lose_peer(session, peer, FAREWELL_GUEST_GONE, "could not keep up with the match.");
    }
    Microseconds due = connection_due(connection);
    for (; due <= session->now; due = connection_due(connection)) {
        send_packet(session, peer);
    }
    return due;
}

static Microseconds play(Session *session) {
    if (session->setup.role == ROLE_SPECTATOR) {
        watching_update(session);
        return tick_clock_due(&session->watching.clock);
    }
    Duel *duel = &session->duel;
    if (session->now >= duel->due) {
        duel_update(duel, session->now);
        if (session->lobby.spectators > 0) {
            spectators_feed(session, false);
        }
        verdict_update(session);
    }
    return duel->due;
}

Microseconds session_update(Session *session, Microseconds now) {
    session->now = now;
    if (session->phase == SESSION_CLOSED) {
        return NEVER;
    }
    Microseconds next = NEVER;
    if (session->phase == SESSION_WAITING && !session_is_host(session)) {
        next = lobby_knock(session);
    } else if (session->phase == SESSION_MATCH) {
        next = play(session);
    }
    if (session->phase != SESSION_LEAVING) {
        states_follow_builds(session);
        lobby_update(session);
    }
    bool anyone = false;
    for (Peer *peer = session->peers; peer < session->peers + session->peer_count; peer++) {
        if (peer->present) {
            Microseconds due = tend_peer(session, peer);
            next = MIN(next, due);
            anyone |= peer->present;
        }
    }
    Microseconds held = wire_update(&session->wire, now);
    if (session->phase == SESSION_LEAVING && !anyone && held == NEVER) {
        session_close(session);
    }
    return MIN(next, held);
}

u32 session_outage(const Session *session) {
    const Connection *connection = &session->peers[0].connection;
    // A peer that cannot hear us stops the match just as one that we cannot hear does.
    bool is_deaf = session->now - connection->echoed_at > DEAFNESS_SHOWN;
    Microseconds silence = session->now - (is_deaf ? connection->echoed_at : connection->heard_at);
    bool is_on = session->phase == SESSION_LOBBY || session->phase == SESSION_MATCH;
    if (!is_on || silence < SILENCE_SHOWN) {
        return 0;
    }
    return (u32)MAX((CONNECTION_TIMEOUT - silence) / SECONDS(1), 1);
}

f32 session_blend(const Session *session, Microseconds now) {
    bool watches = session->setup.role == ROLE_SPECTATOR;
    if (watches ? session->watching.filling : session->duel.stalled || !session->duel.running) {
        return 1;
    }
    return tick_clock_fraction(watches ? &session->watching.clock : &session->duel.clock, now);
}
