// What people say in a room. It stays text, and is limited in length and rate.
#ifndef ENGINE_NET_CHAT_H
#define ENGINE_NET_CHAT_H

#include "base/bytes.h"
#include "engine/net/messages.h"

#define CHAT_HISTORY 16

typedef struct ChatLine {
    u32 member;
    Microseconds said_at;
    char name[PLAYER_NAME_CAPACITY];
    char text[CHAT_LINE_CAPACITY];
} ChatLine;

typedef struct Chat {
    u32 count; // of all time
    ChatLine lines[CHAT_HISTORY];
    Microseconds rested_at[ROOM_MEMBERS]; // when each has its whole allowance again
    u64 muted[ROOM_MEMBERS];              // token hashes, so that coming back changes nothing
} Chat;

// Spends one line of that member's allowance: four at once, and then one in two seconds.
bool chat_allow(Chat *chat, u32 member, Microseconds now);

void chat_add(Chat *chat, u32 member, const char *name, const char *text, Microseconds now);
void chat_mute(Chat *chat, u32 member, u64 token_hash, bool muted);
bool chat_is_muted(const Chat *chat, u32 member, u64 token_hash);

// Cleaned. False for a line that is too long.
bool chat_read_text(Reader *in, char text[CHAT_LINE_CAPACITY]);

#endif
