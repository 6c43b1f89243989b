#include "engine/app/online.h"

#include "base/text.h"
#include "engine/app/settings_file.h"
#include "engine/log.h"
#include "engine/reach/diagnosis.h"
#include "engine/reach/target.h"

#define TARGET_LOOKUP 0
#define SCRIPT_TIMEOUT SECONDS(30)
#define PLAYER_TIMEOUT SECONDS(60)
#define HOPELESS_TIMEOUT SECONDS(5) // for the direct addresses, which may still work
#define REPLY_TIMEOUT SECONDS(600)  // people are passing a code by chat
#define SLOW_ANSWER SECONDS(4)

void online_create(Online *online, const OnlineSetup *setup) {
    online->setup = *setup;
}

Activity online_activity(const Online *online) {
    const Session *session = &online->session;
    if (session->phase == SESSION_MATCH) {
        return session->setup.role == ROLE_SPECTATOR ? ACTIVITY_WATCHING : ACTIVITY_ONLINE;
    }
    if (session->phase == SESSION_WAITING) {
        return session->setup.role == ROLE_HOST ? ACTIVITY_HOSTING : ACTIVITY_JOINING;
    }
    return ACTIVITY_LOBBY;
}

static bool is_in_match(const Online *online) {
    return online->session.phase == SESSION_MATCH;
}

static bool is_waiting(const Online *online) {
    return online->session.phase == SESSION_WAITING;
}

static SessionSetup make_setup(const Online *online, const OnlineStart *start, Role role) {
    const Options *options = online->setup.options;
    const Settings *settings = online->setup.settings;
    const char *fallback = role == ROLE_HOST ? "Host" : "Guest";
    return (SessionSetup){
        .role = role,
        .name = settings->name[0] ? settings->name : fallback,
        .password = start->password,
        .bind = options->bind,
        .link = options->link,
        .delay = options->has_delay ? options->delay : settings->input_delay,
        .player = options->player,
        .skips_lobby = start->by_flags,
        .always_ready = options->headless || options->player != SEAT_HUMAN,
    };
}

bool online_choose(Online *online, const MatchSettings *settings, Problem *problem) {
    GameCode *code = match_code(online->setup.match);
    StateBuffer state;
    if (!match_settings_init(settings, code, &state, problem)) {
        return false;
    }
    if (online->is_on && online->session.setup.role == ROLE_HOST) {
        session_choose(&online->session, settings, game_code_summarise(code, &state).level);
    }
    return true;
}

static void list_addresses(Online *online) {
    const Adapters *adapters = &online->reach.adapters;
    const NetAddress *bound = &online->session.wire.address;
    NetAddress found[HOST_ADDRESS_CAPACITY] = {*bound};
    if (address_range(found) == RANGE_NO_MACHINE) {
        address_parse(span_of("127.0.0.1"), found);
    }
    u32 count = 0;
    for (u32 i = 0; i < adapters->count && count < HOST_ADDRESS_CAPACITY; i++) {
        if (address_range(&adapters->items[i].address) != RANGE_LINK_LOCAL) {
            found[count++] = adapters->items[i].address;
        }
    }
    online->address_count = MAX(count, 1);
    char line[PROBLEM_TEXT_CAPACITY] = "Hosting at";
    for (u32 i = 0; i < online->address_count; i++) {
        found[i].port = bound->port;
        TEXT_COPY(online->addresses[i].text, address_text(&found[i]).text);
        TEXT_APPEND(line, "%s %s", i ? "," : "", online->addresses[i].text);
    }
    log_and_print(online->setup.platform, line);
}

// The menus say this on the Host form.
static void explain_firewall(Online *online, bool by_flags) {
    Settings *settings = online->setup.settings;
    if (settings->firewall_explained || address_is_loopback(&online->setup.options->bind)) {
        return;
    }
    settings->firewall_explained = true;
    if (by_flags) {
        platform_print(online->setup.platform,
                       "Windows Firewall may now ask about this game. Allow it on "
                       "private and public networks, or nobody can join.");
    }
}

static void begin(Online *online, const OnlineStart *start, Microseconds now) {
    online->is_on = true;
    online->is_quick = start->is_quick;
    online->has_ended = false;
    online->now = now;
    online->started_at = now;
    online->connect_timeout =
        options_are_scripted(online->setup.options) ? SCRIPT_TIMEOUT : PLAYER_TIMEOUT;
    online->looking_up = false;
    online->remembered = false;
    online->address_count = 0;
    platform_random_bytes(online->setup.platform, &online->id, sizeof(online->id));
}

static void open_reach(Online *online, ReachSetup setup) {
    setup.wire = &online->session.wire;
    setup.settings = online->setup.settings;
    setup.stays_local = online->is_quick;
    reach_open(&online->reach, &setup, online->now);
    online->reach_due = 0;
    online->invites = (Invites){0};
}

bool online_host(Online *online, const OnlineStart *start, Microseconds now, Problem *problem) {
    SessionSetup setup = make_setup(online, start, ROLE_HOST);
    u16 flag_port = online->setup.options->port;
    setup.bind.port = (u16)(flag_port ? flag_port : online->setup.settings->port);
    if (!online_choose(online, start->settings, problem)) {
        return false;
    }
    explain_firewall(online, start->by_flags);
    bool opened = session_open(&online->session, online->setup.match, &setup, now, problem);
    if (!opened && start->is_quick) {
        setup.bind.port = 0; // any will do, since nobody has to type it
        opened = session_open(&online->session, online->setup.match, &setup, now, problem);
    }
    if (!opened) {
        return problem->code == PROBLEM_IN_USE &&
               problem_set(problem, PROBLEM_IN_USE,
                           "Port %u is in use, perhaps by another %s. Close that, or choose "
                           "another port %s.",
                           setup.bind.port, match_code(online->setup.match)->description.title,
                           start->by_flags ? "after --host" : "in Options");
    }
    online->target[0] = 0;
    begin(online, start, now);
    online_choose(online, start->settings, problem);
    open_reach(online, (ReachSetup){.door = &online->session.door});
    list_addresses(online);
    return true;
}

static void call_by_name(Online *online, Span host) {
    NetAddress address;
    if (address_parse(host, &address)) {
        address.port = online->port;
        knock_add_address(&online->session.knock, &address);
    } else {
        char name[TARGET_CAPACITY];
        span_copy(name, sizeof(name), host);
        platform_start_lookup(online->setup.platform, TARGET_LOOKUP, name);
        online->looking_up = true;
    }
}

bool online_join(Online *online, const OnlineStart *start, Microseconds now, Problem *problem) {
    Target target = {.port = DEFAULT_PORT};
    if (start->target && !target_find(&target, start->target, start->password, problem)) {
        problem->code = start->by_flags ? PROBLEM_USAGE : problem->code;
        return false;
    }
    TEXT_COPY(online->target, target.address);
    online->port = target.port;
    SessionSetup setup = make_setup(online, start, start->watches ? ROLE_SPECTATOR : ROLE_GUEST);
    if (!session_open(&online->session, online->setup.match, &setup, now, problem)) {
        return false;
    }
    begin(online, start, now);
    if (target.host[0]) {
        call_by_name(online, span_of(target.host));
    }
    open_reach(online, (ReachSetup){.knock = &online->session.knock,
                                    .invite = target.has_invite ? &target.invite : NULL});
    return true;
}

void online_call(Online *online, const NetAddress *address, Microseconds timeout) {
    knock_add_address(&online->session.knock, address);
    online->connect_timeout = online->now - online->started_at + timeout;
}

static void stop(void *activity) {
    Online *online = activity;
    session_leave(&online->session);
    reach_close(&online->reach, online->now);
    online->is_on = false;
    online->has_ended = false;
    online->reach_due = 0;
}

static void end(Online *online, Outcome outcome, Offer offer, const char *story) {
    online->ending = (OnlineEnding){outcome, offer, .was_joining = !online->remembered};
    TEXT_COPY(online->ending.story, story);
    stop(online);
    online->has_ended = true;
}

static Microseconds connect_timeout(const Online *online) {
    const Reach *reach = &online->reach;
    if (online->is_quick) {
        return online->connect_timeout;
    }
    if (diagnosis_is_hopeless(reach) && !online->session.knock.challenged) {
        return HOPELESS_TIMEOUT;
    }
    bool awaits_reply =
        online->invites.told_code.text[0] && !options_are_scripted(online->setup.options);
    return awaits_reply ? REPLY_TIMEOUT : online->connect_timeout;
}

static void follow_join(Online *online) {
    LookupResult result;
    if (online->looking_up &&
        platform_poll_lookup(online->setup.platform, TARGET_LOOKUP, &result) == LOOKUP_DONE) {
        online->looking_up = false;
        for (u32 i = 0; i < result.count; i++) {
            result.addresses[i].port = online->port;
            knock_add_address(&online->session.knock, &result.addresses[i]);
        }
        if (result.count == 0) {
            Problem unknown;
            target_refuse_unknown(online->target, &unknown);
            end(online, OUTCOME_ERROR, OFFER_NONE, unknown.text);
        }
    } else if (online->now - online->started_at > connect_timeout(online)) {
        end(online, OUTCOME_DISCONNECTED, OFFER_NONE, diagnosis_of_silence(&online->reach).text);
    }
}

static void remember_host(Online *online) {
    const Session *session = &online->session;
    online->remembered = true;
    if (session->setup.role != ROLE_HOST && !options_are_scripted(online->setup.options)) {
        settings_remember_host(online->setup.settings,
                               online->target[0] ? online->target
                                                 : address_text(&session->knock.host).text);
    }
}

static void follow_session(Online *online) {
    const Session *session = &online->session;
    if (!online->is_on) {
        return;
    }
    if (session->phase == SESSION_LEAVING || session->phase == SESSION_CLOSED) {
        end(online, session->outcome, session->offer, session->ending);
        return;
    }
    if (!is_in_match(online)) {
        attract_resume(online->setup.attract, online->now);
    }
    if (is_waiting(online) && session->setup.role != ROLE_HOST) {
        follow_join(online);
    } else if (!online->remembered) {
        remember_host(online);
    }
}

static InviteScene invite_scene(Online *online) {
    return (InviteScene){.reach = &online->reach,
                         .banners = online->setup.banners,
                         .reply_file =
                             is_waiting(online) ? online->setup.options->reply_file : NULL,
                         .is_waiting = is_waiting(online),
                         .in_match = is_in_match(online),
                         .now = online->now};
}

bool online_request(Online *online, const Request *request, Microseconds now, Problem *problem) {
    online->now = now;
    if (request->kind == REQUEST_REPLY && online->is_on && online->reach.setup.door) {
        InviteScene scene = invite_scene(online);
        online->reach_due = 0;
        return invites_take_reply(&online->invites, &scene, request->text, problem);
    }
    if (request->kind == REQUEST_READY) {
        session_set_ready(&online->session, request->index != 0);
    } else if (request->kind == REQUEST_LOBBY) {
        session_return_to_lobby(&online->session);
    }
    follow_session(online);
    return true;
}

void online_drop_packets(Online *online, bool dropping) {
    online->session.wire.dropping = dropping && online->is_on;
}

Advert online_advert(const Online *online) {
    const Session *session = &online->session;
    Advert advert = {
        .id = online->id,
        .port = session->wire.address.port,
        .protocol = PROTOCOL_VERSION,
        .fingerprint = reloader_fingerprint(online->setup.match->reloader),
        .is_full = session->peers[0].present,
        .has_password = session->door.is_private,
        .is_quick = online->is_quick && online_activity(online) == ACTIVITY_HOSTING,
    };
    TEXT_COPY(advert.name, session->lobby.names[0]);
    TEXT_COPY(advert.mode, session->lobby.mode);
    return advert;
}

void online_receive(Online *online, SocketId socket, const NetAddress *from, Bytes datagram,
                    Microseconds now) {
    Reach *reach = &online->reach;
    bool is_sessions = socket == online->session.wire.socket;
    online->now = now;
    if (!is_sessions || !connection_is_packet(datagram)) {
        if (beacon_owns(&reach->beacon, socket) && adapters_are_on_link(&reach->adapters, from)) {
            Advert advert = online_advert(online);
            beacon_answer(&reach->beacon, socket, from, datagram, &advert);
        }
        reach_receive(reach, socket, from, datagram, now);
        online->reach_due = 0;
    }
    if (is_sessions) {
        session_datagram(&online->session, from, datagram, now);
        follow_session(online);
    }
}

Microseconds online_serve(Online *online, Microseconds now) {
    online->now = now;
    if (now >= online->reach_due) {
        online->reach_due = reach_update(&online->reach, is_waiting(online), now);
        if (online->is_on && !online->is_quick) {
            InviteScene scene = invite_scene(online);
            invites_update(&online->invites, &scene);
        }
    }
    Microseconds next = session_update(&online->session, now);
    follow_session(online);
    return MIN(next, online->reach_due);
}

bool online_is_done(const Online *online) {
    return online->session.phase == SESSION_CLOSED && reach_is_done(&online->reach);
}

void online_close(Online *online) {
    session_close(&online->session);
    mapping_close(&online->reach.mapping);
}

static Microseconds update(void *activity, const Turn *turn) {
    Online *online = activity;
    Microseconds next = online_serve(online, turn->now);
    if (!online->is_on || is_in_match(online)) {
        return next;
    }
    Microseconds bots = attract_calls.update(online->setup.attract, turn);
    return MIN(next, bots);
}

static Blend blend(const void *activity, const Turn *turn) {
    const Online *online = activity;
    return is_in_match(online) ? (Blend){session_blend(&online->session, turn->now), 1}
                               : attract_calls.blend(online->setup.attract, turn);
}

static void describe_progress(const Online *online, Shell *shell) {
    const Session *session = &online->session;
    const char *called = online->target[0] ? online->target : "your friend";
    if (shell->is_quick) {
        TEXT_COPY(shell->progress,
                  shell->activity == ACTIVITY_HOSTING
                      ? "Nobody else is here yet. Whoever chooses Quick match next will join you."
                      : "Looking for a game on your network.");
    } else if (shell->activity == ACTIVITY_HOSTING) {
        TEXT_COPY(shell->progress, online->reach.has_other ? "Calling your friend."
                                                           : "Waiting for your friend to join.");
    } else if (shell->activity == ACTIVITY_LOBBY) {
        TEXT_COPY(shell->progress,
                  session->lobby.names[1][0] ? "" : "Waiting for a second player.");
    } else if (online->looking_up) {
        TEXT_FORMAT(shell->progress, "Looking up %s.", online->target);
    } else if (session->knock.challenged || online->now - online->started_at < SLOW_ANSWER) {
        TEXT_FORMAT(shell->progress, "Calling %s.", called);
    } else {
        TEXT_FORMAT(shell->progress, "No answer from %s yet. Still trying.", called);
    }
}

static void describe(const void *activity, Shell *shell) {
    const Online *online = activity;
    const Session *session = &online->session;
    const Lobby *lobby = &session->lobby;
    Role role = session->setup.role;
    shell->activity = online_activity(online);
    invites_describe(&online->invites, &online->reach, is_waiting(online) && !online->is_quick,
                     online->now, shell);
    shell->is_quick = online->is_quick && is_waiting(online);
    if (!is_in_match(online)) {
        describe_progress(online, shell);
        for (u32 seat = 0; seat < GAME_SEATS; seat++) {
            shell->seats[seat] = seat == (u32)role ? session->setup.player : SEAT_ELSEWHERE;
            shell->ready[seat] = lobby->ready[seat];
            TEXT_COPY(shell->names[seat], lobby->names[seat]);
        }
    }
    i32 mode = game_code_find_mode(match_code(online->setup.match), lobby->mode);
    shell->mode = (u32)MAX(mode, 0);
    TEXT_COPY(shell->level_name, lobby->level);
    shell->addresses = LIST_OF(online->addresses, online->address_count);
    shell->is_host = role == ROLE_HOST;
    shell->is_spectator = role == ROLE_SPECTATOR;
    shell->is_private = session->door.is_private || session->knock.password[0];
    shell->spectators = lobby->spectators;
    shell->outage_seconds_left = session_outage(session);
    shell->linked = !is_waiting(online) && session->peers[0].present;
    shell->ping_milliseconds = (u32)(session->peers[0].connection.round_trip + 500) / 1000;
    shell->delay_ticks = shell->activity == ACTIVITY_ONLINE ? online->setup.match->seats.delay : 0;
}

// From the handshake on, the rules change only by agreement.
static bool follow_builds(void *activity, Problem *problem) {
    Online *online = activity;
    if (is_waiting(online) && !online->session.peers[0].present) {
        return attract_calls.follow_builds(online->setup.attract, problem);
    }
    match_take_new_view(online->setup.match);
    return true;
}

static void follow_level(void *activity) {
    session_follow_level(&((Online *)activity)->session);
}

const ActivityCalls online_calls = {update, blend, describe, follow_builds, follow_level, stop};
