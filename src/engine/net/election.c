#include "engine/net/election.h"

#define HOST_TIMEOUT MILLISECONDS(900)

void election_start(Election *election, u32 host) {
    *election = (Election){.own = {.host = host}};
}

void election_meet(Election *election, u32 member, u32 host) {
    election->stances[member] = (Stance){.host = host};
    election->known &= ~member_bit(member);
    election->known |= host == NO_MEMBER ? 0 : member_bit(member);
    election->told &= ~member_bit(member);
}

bool election_read(Election *election, u32 member, Reader *in) {
    Stance stance = {.host = read_u8(in)};
    stance.fitness = read_u32(in);
    stance.lacks = read_u16(in) & ((1u << ROOM_MEMBERS) - 1);
    if (!reader_done(in) || (stance.host >= ROOM_MEMBERS && stance.host != NO_MEMBER)) {
        return false;
    }
    election->stances[member] = stance;
    election->known |= member_bit(member);
    return true;
}

Members election_following(const Election *election, u32 host) {
    Members members = 0;
    FOR_MEMBERS(member, election->known) {
        members |= election->stances[member].host == host ? member_bit(member) : 0;
    }
    return members;
}

// Of those who say that they host, the one with the most players, or NO_MEMBER.
static u32 strongest_host(const Election *election, Members heard, Members players, u32 *strength) {
    u32 best = NO_MEMBER;
    FOR_MEMBERS(member, heard) {
        if (election->stances[member].host != member) {
            continue;
        }
        u32 count = members_count(election_following(election, member) & heard & players);
        if (best == NO_MEMBER || count > *strength) {
            best = member;
            *strength = count;
        }
    }
    return best;
}

// A tie never goes to one who has followed us, so no guest can depose a host by itself.
static u32 decide_as_host(Election *election, u32 self, Members heard, Members players) {
    Members following = election_following(election, self);
    election->followers |= following;
    u32 strength = 0;
    u32 rival = strongest_host(election, heard & ~following, players, &strength);
    if (rival == NO_MEMBER) {
        return self;
    }
    u32 ours = 1 + members_count(following & heard & players);
    bool is_senior = !(election->followers & member_bit(rival)) &&
                     ((election->lost_hosts & member_bit(rival)) || rival < self);
    return strength > ours || (strength == ours && is_senior) ? rival : self;
}

static bool is_fittest(const Election *election, u32 self, u32 fitness, Members heard) {
    FOR_MEMBERS(member, heard) {
        const Stance *stance = &election->stances[member];
        if (stance->host != NO_MEMBER || stance->fitness > fitness ||
            (stance->fitness == fitness && member < self)) {
            return false;
        }
    }
    return true;
}

static u32 decide_as_guest(Election *election, const Peers *peers, Members heard,
                           const ElectionView *view) {
    u32 host = election->own.host;
    if ((heard & member_bit(host)) && election->stances[host].host == host) {
        return host;
    }
    u32 strength = 0;
    u32 other = strongest_host(election, heard, view->players, &strength);
    election->lost_hosts |= member_bit(host);
    election->lost_at = election->lost_at ? election->lost_at : view->now;
    if (other != NO_MEMBER) {
        return other;
    }
    // With nobody to be heard, the fault is as likely ours, so we wait for the connections to end.
    bool may_return = (peers->open & (view->players | member_bit(host))) != 0;
    if (!heard && may_return && !election_has_failed(election, view->now)) {
        return host;
    }
    bool wins = election_has_failed(election, view->now) ||
                is_fittest(election, peers->self, view->fitness, heard);
    return wins && view->fitness ? peers->self : NO_MEMBER;
}

void election_update(Election *election, Peers *peers, const ElectionView *view) {
    Members heard = peers_heard(peers, HOST_TIMEOUT, view->now) & election->known;
    Stance *own = &election->own;
    Stance next = {.lacks = view->lacks};
    next.host = own->host == peers->self
                    ? decide_as_host(election, peers->self, heard, view->players)
                    : decide_as_guest(election, peers, heard, view);
    next.fitness = next.host == NO_MEMBER ? view->fitness : 0;
    if (next.host == peers->self ||
        (heard & election_following(election, next.host) & member_bit(next.host))) {
        election->lost_at = 0;
    }
    if (next.host != own->host) {
        election->followers = 0;
    }
    if (next.host != own->host || next.fitness != own->fitness || next.lacks != own->lacks) {
        *own = next;
        election->told = 0;
    }
    if (peers->open & ~election->told) {
        Writer out = peers_draft(peers);
        write_u8(&out, (u8)own->host);
        write_u32(&out, own->fitness);
        write_u16(&out, (u16)own->lacks);
        peers_post(peers, ~election->told, MESSAGE_STANCE, &out);
        election->told |= peers->open;
    }
}

void election_take_over(Election *election, u32 self) {
    election->lost_hosts |= member_bit(election->own.host);
    election->own = (Stance){.host = self};
    election->lost_at = 0;
    election->followers = 0;
    election->told = 0;
}

bool election_has_failed(const Election *election, Microseconds now) {
    return election->lost_at && now - election->lost_at > CONNECTION_TIMEOUT;
}
