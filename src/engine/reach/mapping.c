#include "engine/reach/mapping.h"

#define UPNP_DELAY MILLISECONDS(500) // for the two quicker protocols to answer first
#define MAPPING_TIMEOUT SECONDS(5)
#define SECOND_CHANCE SECONDS(60)

void mapping_start(Mapping *mapping, Platform *platform, const Adapter *route, u16 port,
                   Microseconds now) {
    mapping->route = *route;
    mapping_close(mapping);
    mapping->platform = platform;
    mapping->is_on = true;
    mapping->port = port;
    mapping->started_at = now;
    lease_start(&mapping->lease, platform, &mapping->route, port, now);
}

void mapping_close(Mapping *mapping) {
    lease_close(&mapping->lease);
    upnp_close(&mapping->upnp);
    mapping->lease.grant = (Grant){0};
    mapping->upnp.grant = (Grant){0};
    mapping->is_on = false;
    mapping->is_settled = false;
    mapping->tried_upnp = false;
    mapping->lost_at = 0;
}

void mapping_receive(Mapping *mapping, SocketId socket, const NetAddress *from, Bytes datagram,
                     Microseconds now) {
    lease_receive(&mapping->lease, socket, from, datagram, now);
    upnp_receive(&mapping->upnp, socket, from, datagram, now);
}

static void choose_protocol(Mapping *mapping, Microseconds now) {
    Upnp *upnp = &mapping->upnp;
    if (mapping->lease.grant.is_held) {
        upnp_close(upnp);
    } else if (upnp->step >= UPNP_ADDING) {
        lease_close(&mapping->lease);
    } else if (!mapping->tried_upnp && now - mapping->started_at >= UPNP_DELAY) {
        mapping->tried_upnp = true;
        upnp_start(upnp, mapping->platform, &mapping->route, mapping->port, now);
    }
}

void mapping_update(Mapping *mapping, Microseconds now) {
    lease_update(&mapping->lease, now);
    upnp_update(&mapping->upnp, now);
    if (!mapping->is_on) {
        return;
    }
    choose_protocol(mapping, now);
    bool upnp_failed = mapping->tried_upnp && mapping->upnp.step == UPNP_CLOSED;
    mapping->is_settled |= mapping_grant(mapping)->is_held || upnp_failed ||
                           now - mapping->started_at >= MAPPING_TIMEOUT;
    if (!upnp_failed || mapping->lease.socket) {
        return;
    }
    if (!mapping->lost_at) {
        mapping->lost_at = now;
    } else if (now - mapping->lost_at >= SECOND_CHANCE) {
        mapping_start(mapping, mapping->platform, &mapping->route, mapping->port, now);
        mapping->is_settled = true;
    }
}

const Grant *mapping_grant(const Mapping *mapping) {
    const Grant *lease = &mapping->lease.grant;
    const Grant *upnp = &mapping->upnp.grant;
    bool knows_less = !upnp->protocol || (lease->outside.family && !upnp->outside.family);
    return lease->is_held || knows_less ? lease : upnp;
}

void mapping_release(Mapping *mapping, Microseconds now) {
    mapping->is_on = false;
    lease_release(&mapping->lease, now);
    upnp_release(&mapping->upnp, now);
}

bool mapping_is_busy(const Mapping *mapping) {
    bool is_talking = mapping->upnp.step != UPNP_CLOSED && mapping->upnp.step != UPNP_HOLDING;
    return is_talking || (mapping->is_on ? !mapping->is_settled : mapping->lease.socket != 0);
}
