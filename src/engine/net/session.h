// Playing with others, from the first knock to the last goodbye. The host is the authority on the
// lobby and on every state; the guest plays the other seat; spectators follow the host.
// While its phase is SESSION_MATCH, the session drives the match.
#ifndef ENGINE_NET_SESSION_H
#define ENGINE_NET_SESSION_H

#include "engine/net/duel.h"
#include "engine/net/handshake.h"
#include "engine/report.h"

#define SESSION_SPECTATORS 8
#define SESSION_PEERS (1 + SESSION_SPECTATORS)
#define REPAIRS_BEFORE_GIVING_UP 5

typedef enum Role {
    ROLE_HOST,
    ROLE_GUEST,
    ROLE_SPECTATOR,
} Role;

typedef enum SessionPhase {
    SESSION_CLOSED,
    SESSION_WAITING, // for a guest, or for the host to let us in
    SESSION_LOBBY,
    SESSION_MATCH,
    SESSION_LEAVING, // it is over; the goodbyes are being delivered
} SessionPhase;

typedef struct SessionSetup {
    Role role;
    const char *name;
    const char *password; // empty for none
    NetAddress bind;
    LinkProfile link;
    i32 delay;
    SeatKind player;
    bool skips_lobby;  // the first match starts without anyone pressing Ready
    bool always_ready; // and later ones: nobody is there to press it
} SessionSetup;

typedef struct Peer {
    bool present;
    bool overflowed;
    Microseconds leave_by; // nonzero once we have said goodbye
    char name[PLAYER_NAME_CAPACITY];
    u32 fed;    // a spectator has the inputs before this tick
    u32 origin; // and its last state is of this one
    Microseconds state_asked_at;
    Connection connection;
} Peer;

typedef struct Lobby {
    char names[GAME_SEATS][PLAYER_NAME_CAPACITY];
    bool ready[GAME_SEATS];
    char mode[GAME_MODE_NAME_CAPACITY];
    char level[GAME_LEVEL_NAME_CAPACITY];
    u32 spectators;
} Lobby;

// The rules that a player would play under, given the choice.
typedef struct Wish {
    u64 fingerprint;
    bool holds; // its game has crashed
} Wish;

typedef struct Finish {
    bool known;
    u32 tick;
    u64 hash;
} Finish;

typedef struct Desync {
    bool asked;
    u32 evidence_tick;
    StateBuffer evidence; // the guest's own, until the host's comes
    u32 count;
    Microseconds times[REPAIRS_BEFORE_GIVING_UP];
    char report[KILOBYTES(256)]; // room for 4,000 values or more
} Desync;

typedef struct Watching {
    TickClock clock;
    bool filling; // it waits until it has inputs enough to ride out jitter
    u32 check_tick;
    u32 check_hash;
    bool asked;
} Watching;

typedef struct Session {
    Match *match;
    SessionSetup setup;
    SessionPhase phase;
    Microseconds now;
    Lobby lobby;
    bool changed; // the lobby has, since the host last sent it

    // How it ended.
    Outcome outcome;
    Offer offer;
    char ending[NOTICE_CAPACITY]; // empty when we left

    u8 generation; // counts the states that the host has shared
    Duel duel;
    Watching watching;
    Wish wish;
    Wish peer_wish;
    u8 wish_count; // the guest has sent, or the host has read
    bool wishing;  // one of the two is not for the rules in play
    Finish finish;
    Finish peer_finish;
    Desync desync;

    Door door;
    Knock knock;
    MatchSettings choice; // the host's next match
    Wire wire;
    Peer peers[SESSION_PEERS]; // the other player or the host, then the host's spectators
    u32 peer_count;            // of the places that have been in use
    StateBuffer received;
    u8 draft[MESSAGE_CAPACITY];
} Session;

// A host chooses a level next; the others add the host's addresses to `knock`.
bool session_open(Session *session, Match *match, const SessionSetup *setup, Microseconds now,
                  Problem *problem);

// The host's choice for the next match. The level must be good.
void session_choose(Session *session, const MatchSettings *source, const char *level_name);

void session_datagram(Session *session, const NetAddress *from, Bytes datagram, Microseconds now);

// Returns when it next wants a turn.
Microseconds session_update(Session *session, Microseconds now);

void session_set_ready(Session *session, bool ready);
void session_return_to_lobby(Session *session);

// When the file of the host's level has changed, everyone goes on with the new one.
void session_follow_level(Session *session);

// Says goodbye. The session closes itself once that is delivered.
void session_leave(Session *session);
void session_close(Session *session);

// Seconds until an outage ends the session, or 0 while each side hears the other.
u32 session_outage(const Session *session);

// Of the tick under way, from 0 to 1.
f32 session_blend(const Session *session, Microseconds now);

#endif
