// Who hosts. Each member tells all the others whom it follows. One that loses its host says so, and
// once all that it hears have too, the one whose match is the most up to date takes over. When two
// hosts meet, as after a partition, the one with fewer players gives way.
#ifndef ENGINE_NET_ELECTION_H
#define ENGINE_NET_ELECTION_H

#include "engine/net/peers.h"

typedef struct Stance {
    u32 host;      // NO_MEMBER while it looks for one
    u32 fitness;   // to take over, while it looks. Zero for one that will not
    Members lacks; // those to whom it has no connection
} Stance;

typedef struct Election {
    Stance own;
    Microseconds lost_at; // zero while our host is well
    Members lost_hosts;
    Members followers; // all who have followed us since we took over
    Members known;     // whose stance we have
    Members told;      // who have ours
    Stance stances[ROOM_MEMBERS];
} Election;

typedef struct ElectionView {
    Members players;
    Members lacks;
    u32 fitness;
    Microseconds now;
} ElectionView;

void election_start(Election *election, u32 host);

// For a new connection. `host` is whom that member is known to follow, or NO_MEMBER.
void election_meet(Election *election, u32 member, u32 host);

bool election_read(Election *election, u32 member, Reader *in);

// Decides, and tells the others.
void election_update(Election *election, Peers *peers, const ElectionView *view);

// Without a vote, for one who hears nobody.
void election_take_over(Election *election, u32 self);

// Those who are known to follow that host.
Members election_following(const Election *election, u32 host);

// We have been without a host for as long as a connection lasts.
bool election_has_failed(const Election *election, Microseconds now);

#endif
