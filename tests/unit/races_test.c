// Messages, rebuilds and outages that meet the session at an awkward moment.
#include "support/match_rig.h"
#include "support/pair.h"

#define BOTS "--headless --bot random "
#define HOST_MUTE 1u
#define GUEST_MUTE 2u

static void set_ready(Machine *machine, bool ready) {
    world_request(machine, (Request){.kind = REQUEST_READY, .index = ready});
}

static u64 rules_of(const Machine *machine) {
    return match_code(match_of(machine))->description.fingerprint;
}

static void a_ready_from_the_last_lobby_does_not_start_the_next_match(void) {
    Pair pair = pair_meet_in_lobby();
    set_ready(pair.host, true);
    pair.world->weather.mute = HOST_MUTE;
    set_ready(pair.guest, true);
    world_run(pair.world, MILLISECONDS(100));
    world_request(pair.host, (Request){.kind = REQUEST_LOBBY});
    set_ready(pair.host, true);
    set_ready(pair.guest, true);
    world_run(pair.world, MILLISECONDS(100));
    pair.world->weather.mute = 0;
    world_run(pair.world, SECONDS(1));
    CHECK_EQUAL(shell_of(pair.host)->activity, ACTIVITY_LOBBY);
    pair_ready(&pair);
    CHECK_EQUAL(shell_of(pair.guest)->activity, ACTIVITY_ONLINE);
}

static void a_match_that_ends_in_its_first_packet_leaves_the_bots_on_stage(void) {
    for (u32 kind = REQUEST_LOBBY; kind <= REQUEST_LEAVE; kind++) {
        Pair pair = pair_meet_in_lobby();
        pair.world->weather.mute = HOST_MUTE;
        pair_ready(&pair);
        world_request(pair.host, (Request){.kind = kind});
        pair.world->weather.mute = 0;
        world_run(pair.world, SECONDS(1));
        CHECK(shell_of(pair.guest)->activity <= ACTIVITY_LOBBY);
        CHECK_EQUAL(match_of(pair.guest)->seats.items[1].source.kind, SEAT_BOT_HARD);
        arena_rewind(check_arena(), 0);
    }
}

static void new_rules_that_outlive_their_match_still_take_over(void) {
    Pair pair = pair_start(LINK_LAN, "");
    pair.world->weather.mute = HOST_MUTE;
    pair_rebuild(pair.guest, "grown");
    pair_rebuild(pair.host, "grown");
    world_request(pair.host, (Request){.kind = REQUEST_LOBBY});
    pair.world->weather.mute = 0;
    world_run(pair.world, SECONDS(1));
    CHECK_EQUAL(shell_of(pair.guest)->activity, ACTIVITY_LOBBY);
    CHECK(rules_of(pair.host) == 4 && rules_of(pair.guest) == 4);
    pair_ready(&pair);
    CHECK_EQUAL(shell_of(pair.guest)->activity, ACTIVITY_ONLINE);
}

static void a_spectator_that_reaches_its_last_tick_on_the_way_to_the_lobby_exits(void) {
    Pair pair = pair_start(LINK_LAN, "");
    Machine *spectator = world_launch(pair.world, "toy", "--watch 10.0.0.1 --headless --ticks 200");
    while (tick_of(pair.host) < 203) {
        world_run(pair.world, MILLISECONDS(10));
    }
    world_request(pair.host, (Request){.kind = REQUEST_LOBBY});
    REQUIRE(world_finish(spectator, SECONDS(5)));
    CHECK(spectator->report.outcome == OUTCOME_OK && spectator->report.ticks == 200);
}

static void spectators_who_come_and_go_cannot_crowd_out_a_silent_guest(void) {
    Pair pair = pair_start(LINK_LAN, BOTS "--ticks 600");
    Machine *spectator = world_launch(pair.world, "toy", "--watch 10.0.0.1 --headless");
    pair.world->weather.mute = GUEST_MUTE;
    for (u32 i = 0; i < 40; i++) {
        world_run(pair.world, MILLISECONDS(50));
        world_quit(spectator);
        world_start(spectator, "--watch 10.0.0.1 --headless");
    }
    pair.world->weather.mute = 0;
    world_run(pair.world, SECONDS(1));
    CHECK_EQUAL(shell_of(pair.guest)->spectators, 1);
    pair_check_finish(&pair);
}

static void both_sides_say_that_they_wait_when_one_cannot_be_heard(void) {
    Pair pair = pair_start(LINK_BAD, BOTS);
    for (u32 i = 0; i < 600; i++) {
        world_run(pair.world, MILLISECONDS(100));
        REQUIRE(shell_of(pair.host)->outage_seconds_left == 0);
    }
    pair.world->weather.mute = HOST_MUTE;
    world_run(pair.world, MILLISECONDS(2600));
    CHECK_EQUAL(shell_of(pair.guest)->outage_seconds_left, 28);
    CHECK_EQUAL(shell_of(pair.host)->outage_seconds_left, 28);
    pair.world->weather.mute = 0;
    world_run(pair.world, SECONDS(1));
    CHECK_EQUAL(shell_of(pair.host)->outage_seconds_left, 0);
}

static void both_fall_back_when_new_rules_crash_on_one_side_only(void) {
    for (u32 side = 0; side < GAME_SEATS; side++) {
        Pair pair = pair_start(LINK_GOOD, "--bot random");
        pair_rebuild(pair.world->machines[side], "dazzled");
        pair_rebuild(pair.world->machines[1 - side], "faster");
        world_run(pair.world, SECONDS(1));
        u32 before = tick_of(pair.host);
        world_run(pair.world, SECONDS(1));
        CHECK(tick_of(pair.host) > before + 50);
        CHECK(rules_of(pair.host) == 1 && rules_of(pair.guest) == 1);
        CHECK_CONTAINS(pair.world->machines[1 - side]->log, "previous build");
        arena_rewind(check_arena(), 0);
    }
}

static void a_script_gives_up_on_a_peer_that_cannot_fall_back_with_it(void) {
    Pair pair = pair_start(LINK_LAN, "--bot random --ticks 100000");
    pair_rebuild(pair.guest, "faster");
    pair_rebuild(pair.host, "faster");
    pair_rebuild(pair.guest, "faster"); // which pushes the first rules out
    match_code(match_of(pair.host))->crashed = true;
    match_code(match_of(pair.host))->crashed_in = "GameRender";
    REQUIRE(world_finish(pair.host, SECONDS(40)));
    CHECK_EQUAL(pair.host->report.outcome, OUTCOME_ERROR);
}

static void a_rebuild_during_the_handshake_waits_for_the_host(void) {
    Pair pair = {.world = world_create(check_arena(), 1)};
    pair.world->weather.link.round_trip = MILLISECONDS(400);
    pair.host = world_launch(pair.world, "toy", "--host");
    pair.guest = world_launch(pair.world, "toy", "--join 10.0.0.1");
    world_run(pair.world, MILLISECONDS(450));
    pair_rebuild(pair.guest, "faster");
    world_run(pair.world, SECONDS(2));
    CHECK_CONTAINS(banner_of(pair.guest, TOPIC_RULES), "Your new rules are waiting");
    pair_rebuild(pair.host, "faster");
    world_run(pair.world, SECONDS(1));
    CHECK(rules_of(pair.host) == 2 && rules_of(pair.guest) == 2);
}

static void a_long_outage_just_after_the_proof_does_not_lose_the_seat(void) {
    for (u32 step = 0; step < 10; step++) {
        Pair pair = {.world = world_create(check_arena(), step)};
        pair.host = world_launch(pair.world, "toy", "--host " BOTS "--ticks 60");
        pair.guest = world_launch(pair.world, "toy", "--join 10.0.0.1 " BOTS "--ticks 60");
        while (shell_of(pair.host)->activity == ACTIVITY_HOSTING) {
            world_run(pair.world, 100);
        }
        pair.world->weather.mute = HOST_MUTE;
        world_run(pair.world, SECONDS(20) + MILLISECONDS(25 * step));
        pair.world->weather.mute = 0;
        pair_check_finish(&pair);
        arena_rewind(check_arena(), 0);
    }
}

static void a_level_edited_at_the_last_tick_does_not_spoil_the_verdict(void) {
    for (u32 step = 0; step < 8; step++) {
        Pair pair = {.world = world_create(check_arena(), step)};
        pair.world->weather.link = link_shape(LINK_FAR);
        pair.host = world_add(pair.world, "toy");
        machine_put_text(pair.host, "a.txt", "50");
        world_start(pair.host, "--host --level a.txt " BOTS "--ticks 60");
        pair.guest = world_launch(pair.world, "toy", "--join 10.0.0.1 " BOTS "--ticks 60");
        while (tick_of(pair.host) < 56) {
            world_run(pair.world, MILLISECONDS(5));
        }
        world_run(pair.world, MILLISECONDS(20 * step));
        machine_put_text(pair.host, "a.txt", "9");
        pair_check_finish(&pair);
        arena_rewind(check_arena(), 0);
    }
}

// A spectator that holds is in this place when the next state comes.
static void minutes_of_wild_inputs_can_be_recorded_at_once(void) {
    World *world = world_create(check_arena(), 1);
    Machine *machine = world_add(world, "toy");
    MatchRig *rig = match_rig_create(machine);
    Match *match = &rig->match;
    match_begin(match, &(MatchStart){.code = match_code(match),
                                     .state = reloader_plain_state(&rig->reloader),
                                     .seat_count = 2,
                                     .names = &(SeatNames){{""}}});
    for (u32 i = 0; i < 2 * 10000; i++) {
        timeline_add_input(&match->timeline, i % 2, (Buttons)random_next(&world->random));
    }
    match_put_state(match, match_code(match), 10000, match->timeline.state, STATE_RELOAD);
    match_end(match);
    CHECK_EQUAL(pair_replay(machine, "replays", "toy", "").ticks, 10000);
}

int main(void) {
    RUN(a_ready_from_the_last_lobby_does_not_start_the_next_match);
    RUN(a_match_that_ends_in_its_first_packet_leaves_the_bots_on_stage);
    RUN(new_rules_that_outlive_their_match_still_take_over);
    RUN(a_spectator_that_reaches_its_last_tick_on_the_way_to_the_lobby_exits);
    RUN(spectators_who_come_and_go_cannot_crowd_out_a_silent_guest);
    RUN(both_sides_say_that_they_wait_when_one_cannot_be_heard);
    RUN(both_fall_back_when_new_rules_crash_on_one_side_only);
    RUN(a_script_gives_up_on_a_peer_that_cannot_fall_back_with_it);
    RUN(a_rebuild_during_the_handshake_waits_for_the_host);
    RUN(a_long_outage_just_after_the_proof_does_not_lose_the_seat);
    RUN(a_level_edited_at_the_last_tick_does_not_spoil_the_verdict);
    RUN(minutes_of_wild_inputs_can_be_recorded_at_once);
    return check_finish();
}
