// The rollback itself: one seat's inputs go out, the other's come in, and the timeline does the
// rest. Each packet repeats all the presses and releases that the peer has not acknowledged.
#ifndef ENGINE_NET_DUEL_H
#define ENGINE_NET_DUEL_H

#include "engine/match/match.h"
#include "engine/net/connection.h"
#include "engine/net/pace.h"

// How far past the peer's last input the game runs before it waits.
#define DUEL_MOST_PREDICTION 20
#define DUEL_HASH_INTERVAL 8

typedef struct Duel {
    Match *match;
    Connection *connection;
    Wire *wire;
    u32 seat; // ours. Seat 0 is the host's
    i32 wanted_delay;
    u32 delay;
    u32 last_tick;

    bool running; // the host's clock starts when the guest's first packet comes
    bool stalled;
    TickClock clock;
    Microseconds due; // when duel_update has something to do
    Pace pace;
    u32 acknowledged; // the peer has our inputs before this tick

    // A packet with a new press or release is sent twice, and a later one with no news is left
    // out to pay for it. So the news beats the jitter and the losses, at the same packet rate.
    Microseconds copy_at; // NEVER for none
    u32 copies_owed;
    u32 changed_tick; // of our last press or release

    // The guest sends hashes of confirmed states, and the host compares them.
    u8 generation; // of the last state put on the timeline
    u32 hash_tick; // the last one sent, or the one waiting to be compared
    u32 hash;
    bool hash_waits;
    u32 agreed;  // the last tick known to be the same
    u32 differs; // a tick known not to be, or 0
} Duel;

// The caller has filled in the fields down to `last_tick`, and zeroed the rest.
void duel_begin(Duel *duel, Microseconds now);

// After a state has been put on the timeline.
void duel_restart_hashes(Duel *duel, u8 generation, u32 tick);

// Runs the ticks that are due, and sends their packets.
void duel_update(Duel *duel, Microseconds now);

void duel_send(Duel *duel, Microseconds now);
void duel_receive(Duel *duel, PacketBody body, Microseconds now);

#endif
