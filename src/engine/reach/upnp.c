#include "engine/reach/upnp.h"

#include "base/text.h"
#include "engine/net/adapters.h"

#define WANTED_SECONDS 3600
#define SEARCH_FIRST_WAIT MILLISECONDS(250)
#define SEARCHES 3 // the last has a second, which is what the search allows a device
#define EXCHANGE_TIMEOUT SECONDS(30)
#define DELETE_TIMEOUT SECONDS(2)
#define MOST_CONFLICTS 4
#define FIRST_DYNAMIC_PORT 49152

static void stop_talking(Upnp *upnp) {
    if (upnp->socket) {
        platform_close_socket(upnp->platform, upnp->socket);
    } else if (upnp->step != UPNP_CLOSED) {
        platform_end_exchange(upnp->platform);
    }
    upnp->socket = 0;
}

void upnp_close(Upnp *upnp) {
    stop_talking(upnp);
    upnp->step = UPNP_CLOSED;
    upnp->grant.is_held = false;
}

void upnp_start(Upnp *upnp, Platform *platform, const Adapter *route, u16 port, Microseconds now) {
    upnp_close(upnp);
    NetAddress local = route->address;
    Problem problem;
    upnp->platform = platform;
    upnp->socket = platform_open_socket(platform, &local, &problem);
    upnp->step = upnp->socket ? UPNP_SEARCHING : UPNP_CLOSED;
    upnp->grant = (Grant){0};
    IgdMapping mapping = {route->address, port, WANTED_SECONDS};
    mapping.inside.port = port;
    if (address_same_machine(&upnp->opening.service.control.address, &route->gateway) &&
        address_equal(&upnp->opening.mapping.inside, &mapping.inside)) {
        mapping.outside_port = upnp->opening.mapping.outside_port;
    } else {
        upnp->opening = (UpnpOpening){0};
    }
    upnp->gateway = route->gateway;
    upnp->gateway.port = SSDP_PORT;
    upnp->search = (Retry){now, SEARCH_FIRST_WAIT, SEARCHES};
    upnp->mapping = mapping;
    upnp->service = 0;
    upnp->conflicts = 0;
}

static void begin(Upnp *upnp, UpnpStep step, Microseconds now) {
    stop_talking(upnp);
    const IgdService *service = &upnp->services[upnp->service];
    const Url *url = &service->control;
    if (step == UPNP_ADDING && !upnp->opening.was_given) {
        upnp->opening = (UpnpOpening){*service, upnp->mapping, false};
    }
    Writer out = writer_make(upnp->request, sizeof(upnp->request));
    if (step == UPNP_DESCRIBING) {
        url = &upnp->location;
        igd_write_get(&out, url);
    } else {
        IgdAction change = step == UPNP_ADDING ? IGD_ADD : IGD_DELETE;
        igd_write_action(&out, service, step == UPNP_ADDRESSING ? IGD_GET_ADDRESS : change,
                         &upnp->mapping);
    }
    ASSERT(!out.failed && address_same_machine(&url->address, &upnp->gateway));
    upnp->step = step;
    upnp->due = now + (step == UPNP_DELETING ? DELETE_TIMEOUT : EXCHANGE_TIMEOUT);
    upnp->unsent = reader_make(writer_bytes(&out));
    upnp->received = writer_make(upnp->reply, sizeof(upnp->reply));
    platform_start_exchange(upnp->platform, &upnp->mapping.inside, &url->address);
}

// A port on any other device would lead nowhere, so only the gateway is heard.
void upnp_receive(Upnp *upnp, SocketId socket, const NetAddress *from, Bytes datagram,
                  Microseconds now) {
    if (upnp->step == UPNP_SEARCHING && socket == upnp->socket &&
        address_same_machine(from, &upnp->gateway) &&
        igd_read_search(datagram, from, &upnp->location)) {
        upnp->grant.protocol = "UPnP";
        begin(upnp, UPNP_DESCRIBING, now);
    }
}

// Some switches drop multicast, so the gateway is also asked directly.
static void search(Upnp *upnp, Microseconds now) {
    const NetAddress targets[] = {{{239, 255, 255, 250}, .port = SSDP_PORT, .family = ADDRESS_V4},
                                  upnp->gateway};
    if (retry_take(&upnp->search, now)) {
        for (u32 i = 0; i < COUNT_OF(targets); i++) {
            Writer out = writer_make(upnp->request, sizeof(upnp->request));
            igd_write_search(&out, &targets[i]);
            platform_send(upnp->platform, upnp->socket, &targets[i], writer_bytes(&out));
        }
    } else if (retry_is_spent(&upnp->search, now)) {
        upnp_close(upnp);
    }
}

static void fail(Upnp *upnp, const char *cause) {
    TEXT_COPY(upnp->grant.refusal, cause);
    upnp_close(upnp);
}

// A router may list connections that are not in use beside the one that is.
static void try_next_service(Upnp *upnp, const char *cause, Microseconds now) {
    if (upnp->service + 1 < upnp->service_count) {
        upnp->service++;
        begin(upnp, UPNP_ADDRESSING, now);
    } else {
        fail(upnp, cause);
    }
}

static void hear_of_adding(Upnp *upnp, u32 error, Microseconds now) {
    IgdMapping *mapping = &upnp->mapping;
    bool is_taken = error == IGD_CONFLICT || error == IGD_OTHER_CONFLICT;
    if (is_taken || !upnp->opening.was_given) {
        upnp->opening = (UpnpOpening){0};
    }
    if (error == 0) {
        upnp->opening = (UpnpOpening){upnp->services[upnp->service], *mapping, true};
        stop_talking(upnp);
        upnp->step = UPNP_HOLDING;
        upnp->due = now + SECONDS(WANTED_SECONDS / 2);
        upnp->conflicts = 0;
        upnp->grant.is_held = true;
        upnp->grant.outside.port = mapping->outside_port;
        upnp->grant.count++;
    } else if ((error == IGD_ONLY_PERMANENT || error == IGD_INVALID_ARGUMENTS) &&
               mapping->lifetime) {
        mapping->lifetime = 0;
        begin(upnp, UPNP_ADDING, now);
    } else if (is_taken && upnp->conflicts++ < MOST_CONFLICTS) {
        platform_random_bytes(upnp->platform, &mapping->outside_port, sizeof(u16));
        mapping->outside_port |= FIRST_DYNAMIC_PORT;
        begin(upnp, UPNP_ADDING, now);
    } else {
        char cause[sizeof(upnp->grant.refusal)];
        TEXT_FORMAT(cause, "%s, error %u", igd_error_text(error), error);
        try_next_service(upnp, cause, now);
    }
}

static void hear(Upnp *upnp, const HttpReply *reply, Microseconds now) {
    u32 error = igd_read_error(reply);
    NetAddress outside;
    if (upnp->step == UPNP_DESCRIBING) {
        upnp->service_count =
            error ? 0 : igd_read_description(reply->body, &upnp->location, upnp->services);
        if (upnp->service_count > 0) {
            begin(upnp, UPNP_ADDRESSING, now);
        } else {
            fail(upnp, "it offers no ports");
        }
    } else if (upnp->step == UPNP_ADDING) {
        hear_of_adding(upnp, error, now);
    } else if (upnp->step == UPNP_DELETING) {
        upnp_close(upnp);
    } else if (!error && igd_read_address(reply->body, &outside)) {
        outside.port = upnp->grant.outside.port;
        upnp->grant.outside = outside;
        upnp->grant.claims_no_address = false;
        begin(upnp, UPNP_ADDING, now);
    } else {
        upnp->grant.claims_no_address = error == 0;
        try_next_service(upnp, "it has no public address", now);
    }
}

static void talk(Upnp *upnp, Microseconds now) {
    bool is_open = platform_exchange(upnp->platform, &upnp->unsent, &upnp->received);
    HttpReply reply;
    HttpProgress progress = http_read(upnp->reply, upnp->received.size, !is_open, &reply);
    if (progress == HTTP_WHOLE) {
        hear(upnp, &reply, now);
    } else if (progress == HTTP_BROKEN || upnp->received.size == upnp->received.capacity) {
        fail(upnp, upnp->received.size ? "its answer made no sense" : "it hung up");
    } else if (now >= upnp->due) {
        fail(upnp, "it stopped answering");
    }
}

void upnp_update(Upnp *upnp, Microseconds now) {
    if (upnp->step == UPNP_SEARCHING) {
        search(upnp, now);
    } else if (upnp->step == UPNP_HOLDING && now >= upnp->due) {
        begin(upnp, UPNP_ADDRESSING, now);
    } else if (upnp->step != UPNP_CLOSED && upnp->step != UPNP_HOLDING) {
        talk(upnp, now);
    }
}

void upnp_release(Upnp *upnp, Microseconds now) {
    if (upnp->opening.service.type) {
        upnp->services[upnp->service] = upnp->opening.service;
        upnp->mapping = upnp->opening.mapping;
        upnp->opening = (UpnpOpening){0};
        upnp->grant.is_held = false;
        begin(upnp, UPNP_DELETING, now);
    } else if (upnp->step != UPNP_DELETING) {
        upnp_close(upnp);
    }
}
