// A socket, and the bad connection that --link puts in front of what it sends.
#ifndef ENGINE_NET_WIRE_H
#define ENGINE_NET_WIRE_H

#include "engine/net/link.h"
#include "engine/platform.h"

// Under the smallest MTU of IPv6, with room for a tunnel.
#define DATAGRAM_CAPACITY 1200
#define WIRE_HELD_CAPACITY 256

typedef struct HeldDatagram {
    Microseconds due;
    NetAddress to;
    u32 size;
    u8 data[DATAGRAM_CAPACITY];
} HeldDatagram;

typedef struct Wire {
    Platform *platform;
    SocketId socket;
    NetAddress address;
    LinkShape shape;
    u32 random;
    bool dropping; // the developer's key is held
    u32 held_count;
    HeldDatagram held[WIRE_HELD_CAPACITY];
} Wire;

bool wire_open(Wire *wire, Platform *platform, NetAddress address, LinkProfile link,
               Problem *problem);
void wire_close(Wire *wire);
void wire_set_dropping(Wire *wire, bool dropping);

void wire_send(Wire *wire, const NetAddress *to, Bytes datagram, Microseconds now);

// Sends what has been held long enough. Returns when the next is due, or NEVER.
Microseconds wire_update(Wire *wire, Microseconds now);

#endif
