#include "support/pair.h"

#define BOTS "--headless --bot random "

static void a_spectator_joins_in_the_middle_and_ends_on_the_same_hash(void) {
    Pair pair = pair_start(LINK_BAD, BOTS "--ticks 1500");
    world_run(pair.world, SECONDS(7));
    Machine *spectator =
        world_launch(pair.world, "toy", "--watch 10.0.0.1 --headless --ticks 1500");
    pair_check_finish(&pair);
    REQUIRE(world_finish(spectator, SECONDS(5)));
    CHECK_EQUAL(spectator->report.outcome, OUTCOME_OK);
    CHECK_EQUAL(spectator->report.hash, pair.host->report.hash);
    CHECK_EQUAL(pair_replay(spectator, "replays", "toy", "").hash, pair.host->report.hash);
}

static void a_spectator_may_come_before_the_guest(void) {
    Pair pair = {.world = world_create(check_arena(), 1)};
    pair.host = world_launch(pair.world, "toy", "--host " BOTS "--ticks 200");
    Machine *spectator = world_launch(pair.world, "toy", "--watch 10.0.0.1 --headless");
    world_run(pair.world, SECONDS(40));
    pair.guest = world_launch(pair.world, "toy", "--join 10.0.0.1 " BOTS "--ticks 200");
    pair_check_finish(&pair);
    REQUIRE(world_finish(spectator, SECONDS(5)));
    CHECK(spectator->report.outcome == OUTCOME_OK && spectator->report.ticks == 200);
}

// The spectators take turns on one machine, and each is cut off without a goodbye.
static void eight_dead_spectators_fill_the_stands_and_cost_the_players_nothing(void) {
    Pair pair = pair_start(LINK_FAR, BOTS "--ticks 3000");
    Machine *spectator = world_add(pair.world, "toy");
    for (u32 i = 0; i < ROOM_SPECTATORS; i++) {
        world_start(spectator, "--watch 10.0.0.1 --headless");
        world_run(pair.world, SECONDS(1));
        REQUIRE(spectator->app && shell_of(spectator)->activity == ACTIVITY_WATCHING);
        world_kill(spectator);
        machine_put_text(spectator, "data/room.bin", ""); // or it would be the same one again
    }
    CHECK_EQUAL(shell_of(pair.guest)->spectators, ROOM_SPECTATORS);
    world_start(spectator, "--watch 10.0.0.1 --headless");
    REQUIRE(world_finish(spectator, SECONDS(2)));
    CHECK_CONTAINS(spectator->report.message, "8 spectators");
    world_run(pair.world, SECONDS(33));
    CHECK_EQUAL(shell_of(pair.guest)->spectators, 0);
    pair_check_finish(&pair);
    CHECK_EQUAL(pair.host->report.stalls + pair.guest->report.stalls, 0);
}

static void joining_a_full_match_offers_to_watch_it(void) {
    Pair pair = pair_start(LINK_LAN, BOTS);
    Machine *third = world_launch(pair.world, "toy", "--join 10.0.0.1");
    world_run(pair.world, SECONDS(1));
    CHECK_EQUAL(shell_of(third)->offer, OFFER_WATCH);
    world_request(third, (Request){.kind = REQUEST_WATCH, .text = "10.0.0.1"});
    world_run(pair.world, SECONDS(2));
    CHECK_EQUAL(shell_of(third)->activity, ACTIVITY_WATCHING);
    CHECK(tick_of(pair.host) - tick_of(third) < 40);
    world_quit(pair.guest);
    world_run(pair.world, SECONDS(1));
    CHECK_CONTAINS(shell_of(third)->notice, "Sam has left.");
}

static void a_spectator_that_strays_is_put_right_without_the_players_noticing(void) {
    Pair pair = pair_start(LINK_GOOD, BOTS "--ticks 1200");
    Machine *spectator =
        world_launch(pair.world, "toy", "--watch 10.0.0.1 --headless --ticks 1200");
    world_run(pair.world, SECONDS(3));
    toy_state(spectator)->sum++;
    pair_check_finish(&pair);
    REQUIRE(world_finish(spectator, SECONDS(5)));
    CHECK(spectator->report.desyncs == 1 && pair.host->report.desyncs == 0);
    CHECK_EQUAL(spectator->report.hash, pair.host->report.hash);
}

static void a_spectator_follows_new_rules_that_it_has_and_is_told_of_those_it_lacks(void) {
    Pair pair = pair_start(LINK_GOOD, BOTS "--ticks 900");
    Machine *current = world_launch(pair.world, "toy", "--watch 10.0.0.1 --headless --ticks 900");
    Machine *behind = world_launch(pair.world, "toy", "--watch 10.0.0.1 --headless");
    world_run(pair.world, SECONDS(2));
    pair_rebuild(current, "grown");
    pair_rebuild(pair.host, "grown");
    pair_rebuild(pair.guest, "grown");
    REQUIRE(world_finish(behind, SECONDS(2)));
    CHECK_CONTAINS(behind->report.message, "different rules");
    pair_check_finish(&pair);
    REQUIRE(world_finish(current, SECONDS(5)));
    CHECK_EQUAL(current->report.hash, pair.host->report.hash);
}

int main(void) {
    RUN(a_spectator_joins_in_the_middle_and_ends_on_the_same_hash);
    RUN(a_spectator_may_come_before_the_guest);
    RUN(eight_dead_spectators_fill_the_stands_and_cost_the_players_nothing);
    RUN(joining_a_full_match_offers_to_watch_it);
    RUN(a_spectator_that_strays_is_put_right_without_the_players_noticing);
    RUN(a_spectator_follows_new_rules_that_it_has_and_is_told_of_those_it_lacks);
    return check_finish();
}
