// Swapping the game's code, levels and assets under a running app, alone and online.
#include "api/canvas.h"
#include "base/text.h"
#include "engine/assets/levels.h"
#include "support/pair.h"

#define BOTS "--headless --bot random "

// Both seats walk right, one step a tick under the first rules.
static Machine *start_local(const char *build) {
    Machine *machine = world_launch(world_create(check_arena(), 1), build, "--local --bot easy");
    world_run(machine->world, SECONDS(1));
    return machine;
}

static i32 steps_in_a_tick(Machine *machine) {
    u32 tick = tick_of(machine);
    i32 x = toy_state(machine)->x[0];
    world_run(machine->world, MILLISECONDS(100));
    return tick_of(machine) > tick ? (toy_state(machine)->x[0] - x) / (i32)(tick_of(machine) - tick)
                                   : 0;
}

static void new_rules_take_over_and_keep_the_state(void) {
    Machine *machine = start_local("toy");
    CHECK_EQUAL(steps_in_a_tick(machine), 1);
    pair_rebuild(machine, "faster");
    CHECK_EQUAL(steps_in_a_tick(machine), 2);
    CHECK(toy_state(machine)->x[0] > (i32)tick_of(machine));
    CHECK_EQUAL(toy_state(machine)->tick, tick_of(machine));
    CHECK_TEXT(banner_of(machine, TOPIC_NEWS), "Reloaded the rules.");
    CHECK_EQUAL(world_quit(machine).reloads, 1);
}

static void values_follow_their_names_and_new_fields_start_fresh(void) {
    Machine *machine = start_local("toy");
    u32 before = tick_of(machine);
    pair_rebuild(machine, "grown");
    const GrownState *state = (const GrownState *)toy_state(machine);
    CHECK_EQUAL(state->tick, tick_of(machine));
    CHECK(state->bonus > TOY_FIRST_BONUS && state->bonus <= TOY_FIRST_BONUS + state->tick - before);
    CHECK_TEXT(banner_of(machine, TOPIC_NEWS), "Reloaded the rules: added bonus.");
    pair_rebuild(machine, "toy");
    CHECK_EQUAL(toy_state(machine)->tick, tick_of(machine));
    CHECK_CONTAINS(banner_of(machine, TOPIC_NEWS), "removed bonus");
}

static void the_view_is_reset_only_when_its_layout_changes(void) {
    Machine *machine = start_local("toy");
    pair_rebuild(machine, "faster");
    CHECK(toy_view(machine)->frames > 60);
    pair_rebuild(machine, "repainted");
    CHECK(toy_view(machine)->frames < 20);
}

static void a_dll_that_cannot_be_used_leaves_the_old_one_running(void) {
    static const char *const builds[][2] = {{"half writ", "not a DLL"},
                                            {"future", "needs contract 3"},
                                            {"stillborn", "GameInit crashed"}};
    Machine *machine = start_local("toy");
    for (u32 i = 0; i < COUNT_OF(builds); i++) {
        pair_rebuild(machine, builds[i][0]);
        CHECK_CONTAINS(banner_of(machine, TOPIC_CODE), builds[i][1]);
        CHECK_EQUAL(steps_in_a_tick(machine), 1);
    }
    pair_rebuild(machine, "faster");
    CHECK_TEXT(banner_of(machine, TOPIC_CODE), "");
    CHECK_EQUAL(steps_in_a_tick(machine), 2);
}

static void a_crash_goes_back_to_the_last_good_tick_and_the_previous_build(void) {
    Machine *machine = start_local("toy");
    pair_rebuild(machine, "crashes");
    CHECK_CONTAINS(banner_of(machine, TOPIC_CODE), "GameUpdate crashed at tick 6");
    CHECK_CONTAINS(banner_of(machine, TOPIC_CODE), "a made-up fault. Playing on");
    CHECK_EQUAL(toy_state(machine)->x[0], tick_of(machine));
    CHECK_EQUAL(steps_in_a_tick(machine), 1);
    pair_rebuild(machine, "blinds");
    CHECK_CONTAINS(banner_of(machine, TOPIC_CODE), "GameRender crashed");
    pair_rebuild(machine, "faster");
    CHECK_EQUAL(steps_in_a_tick(machine), 2);
}

static void with_nothing_to_fall_back_on_the_game_holds_and_its_recording_reproduces_it(void) {
    Machine *machine = world_launch(world_create(check_arena(), 1), "trapped", "--local");
    world_run(machine->world, SECONDS(6));
    world_press(machine, settings_of(machine)->keys[0][5]);
    u32 tick = tick_of(machine);
    world_run(machine->world, SECONDS(60));
    CHECK_CONTAINS(banner_of(machine, TOPIC_CODE), "Holding");
    CHECK_EQUAL(tick_of(machine), tick);

    Report again = pair_replay(machine, "crash", "trapped", "");
    CHECK_EQUAL(again.outcome, OUTCOME_ERROR);
    CHECK_CONTAINS(again.message, "GameUpdate crashed");
    CHECK_EQUAL(again.ticks, tick);
    CHECK_EQUAL(pair_replay(machine, "crash", "toy", "").ticks, tick + 1);

    pair_rebuild(machine, "toy");
    CHECK(tick_of(machine) > tick && toy_state(machine)->tick == tick_of(machine));
}

static void a_recording_of_a_crash_can_be_watched_up_to_the_crash(void) {
    Machine *machine = world_launch(world_create(check_arena(), 1), "trapped", "--local");
    world_run(machine->world, SECONDS(1));
    world_press(machine, settings_of(machine)->keys[0][5]);
    u32 last_good = tick_of(machine);
    const MemoryFile *file = machine_find(machine, "replays/", "crash");
    REQUIRE(file);
    world_request(machine, (Request){.kind = REQUEST_REFRESH_LISTS});
    CHECK_CONTAINS(((const ReplayEntry *)list_at(shell_of(machine)->replays, 0))->problem,
                   "crashed");
    Machine *watcher = world_add(machine->world, "trapped");
    machine_put(watcher, "crash.retcon", (Bytes){file->data, file->size});
    world_start(watcher, "crash.retcon");
    world_run(machine->world, SECONDS(6));
    CHECK_CONTAINS(banner_of(watcher, TOPIC_TOOL), "GameUpdate crashed at tick");
    CHECK_EQUAL(tick_of(watcher), last_good);
    world_press(watcher, KEY_COMMA);
    CHECK_EQUAL(tick_of(watcher), last_good - 1);
    CHECK(!machine_find(watcher, "replays/", "crash"));
    CHECK_EQUAL(world_quit(watcher).outcome, OUTCOME_ERROR);
}

static void escape_leaves_a_game_that_holds(void) {
    Machine *machine = world_launch(world_create(check_arena(), 1), "trapped", "--local");
    world_press(machine, settings_of(machine)->keys[0][5]);
    CHECK(match_is_faulted(match_of(machine)));
    world_press(machine, KEY_ESCAPE);
    CHECK(shell_of(machine)->activity == ACTIVITY_TITLE && !match_is_faulted(match_of(machine)));
}

static void five_hundred_reloads_leak_nothing(void) {
    static const char *const builds[] = {"grown", "repainted", "crashes",
                                         "toy",   "future",    "faster"};
    Machine *machine = start_local("toy");
    size_t used = machine->arena.used;
    for (u32 i = 0; i < 500; i++) {
        pair_rebuild(machine, builds[i % COUNT_OF(builds)]);
        CHECK(!match_is_faulted(match_of(machine)));
        machine->file_count -= machine_find(machine, "crash", "") != NULL;
    }
    CHECK_EQUAL(machine->arena.used, used);
    CHECK(world_quit(machine).reloads > 400);
}

static void an_edited_level_changes_under_the_match_and_a_broken_one_does_not(void) {
    Machine *machine = world_add(world_create(check_arena(), 1), "toy");
    machine_put_text(machine, "mine.txt", "30");
    world_start(machine, "--local --bot easy --level mine.txt");
    world_run(machine->world, SECONDS(1));
    machine_put_text(machine, "mine.txt", "far");
    world_run(machine->world, SECONDS(1));
    CHECK_CONTAINS(banner_of(machine, TOPIC_LEVEL), "mine.txt: line 1: that is not a number");
    CHECK_EQUAL(toy_state(machine)->x[0], 30);
    machine_put_text(machine, "mine.txt", "45");
    world_run(machine->world, SECONDS(1));
    CHECK(toy_state(machine)->x[0] == 45 && toy_state(machine)->tick == tick_of(machine));
    u64 hash = world_quit(machine).hash;
    CHECK_EQUAL(pair_replay(machine, "replays", "toy", "").hash, hash);
}

static void assets_reload_and_a_broken_one_keeps_the_last_good_one(void) {
    static const char *const paths[] = {"assets/sprites/walker.png", "assets/sounds/tune.wav",
                                        "assets/shaders/sprites.hlsl"};
    Machine *machine = start_local("toy");
    for (u32 i = 0; i < COUNT_OF(paths); i++) {
        const MemoryFile *file = machine_file(machine, paths[i]);
        machine_put(machine, "good", (Bytes){file->data, file->size});
        machine_put_text(machine, paths[i], "");
        world_run(machine->world, SECONDS(1));
        CHECK_CONTAINS(banner_of(machine, TOPIC_ASSET), paths[i]);
        file = machine_file(machine, "good");
        machine_put(machine, paths[i], (Bytes){file->data, file->size});
        world_run(machine->world, SECONDS(1));
        CHECK_TEXT(banner_of(machine, TOPIC_ASSET), "");
    }
    // Each is bigger than the last, so the atlas fills with holes and is packed again.
    static const char *const sizes[] = {"1100 900", "1101 901", "1102 902", "1103 903"};
    for (u32 i = 0; i < COUNT_OF(sizes); i++) {
        machine_put_text(machine, paths[0], sizes[i]);
        world_run(machine->world, SECONDS(1));
        Canvas canvas = {.atlas = app_status(machine->app).atlas};
        CHECK_EQUAL(canvas_sheet(&canvas, "walker")->width, 1100 + i);
    }
}

static void a_missing_asset_ends_the_run_at_its_start(void) {
    Machine *machine = world_add(world_create(check_arena(), 1), "toy");
    TEXT_COPY(machine_file(machine, "assets/sprites/walker.png")->path, "assets/sprites/other.png");
    world_start(machine, "--local");
    CHECK(world_finish(machine, SECONDS(10)));
    CHECK_CONTAINS(machine->report.message, "walker.png is missing");
}

static void online_a_new_view_applies_at_once(void) {
    Pair pair = pair_start(LINK_FAR, BOTS "--ticks 300");
    pair_rebuild(pair.guest, "repainted");
    CHECK_EQUAL(match_of(pair.guest)->reloader->reloads, 1);
    CHECK_TEXT(banner_of(pair.host, TOPIC_RULES), "");
    pair_check_finish(&pair);
}

static void online_new_rules_wait_for_both_and_then_take_over_together(void) {
    Pair pair = pair_start(LINK_BAD, BOTS "--ticks 1200");
    pair_rebuild(pair.guest, "grown");
    world_run(pair.world, SECONDS(1));
    CHECK_CONTAINS(banner_of(pair.guest, TOPIC_RULES), "waiting for Sam");
    CHECK_CONTAINS(banner_of(pair.host, TOPIC_RULES), "waiting for you");
    pair_rebuild(pair.host, "faster");
    world_run(pair.world, SECONDS(1));
    CHECK_CONTAINS(banner_of(pair.guest, TOPIC_RULES), "different new rules");
    CHECK_EQUAL(match_of(pair.host)->reloader->reloads + match_of(pair.guest)->reloader->reloads,
                0);
    pair_rebuild(pair.host, "grown");
    world_run(pair.world, SECONDS(1));
    CHECK_TEXT(banner_of(pair.host, TOPIC_RULES), "");
    CHECK_TEXT(banner_of(pair.guest, TOPIC_RULES), "");
    pair_check_finish(&pair);
    CHECK(pair.host->report.reloads == 1 && pair.guest->report.reloads == 1);
    CHECK_EQUAL(pair.host->report.desyncs, 0);
    Report replayed = pair_replay(pair.guest, "replays", "grown", "");
    CHECK(replayed.outcome == OUTCOME_OK && replayed.hash == pair.host->report.hash);
}

static void online_rules_may_change_again_and_again_at_any_moment(void) {
    static const char *const builds[] = {"toy", "faster", "grown", "fastest", "crashes"};
    for (u32 seed = 0; seed < 12; seed++) {
        check_context("seed %u", seed);
        size_t mark = check_arena()->used;
        Pair pair = pair_start(LINK_BAD, BOTS "--ticks 3000");
        u32 random = seed;
        for (u32 i = 0; i < 60; i++) {
            machine_put_text(random_chance(&random, 1, 2) ? pair.host : pair.guest, "game.dll",
                             builds[random_below(&random, COUNT_OF(builds))]);
            world_run(pair.world, random_below(&random, (u32)MILLISECONDS(600)));
        }
        machine_put_text(pair.host, "game.dll", "toy");
        machine_put_text(pair.guest, "game.dll", "toy");
        pair_check_finish(&pair);
        CHECK(pair.host->report.desyncs == 0 && pair.guest->report.reloads > 0);
        arena_rewind(check_arena(), mark);
    }
}

static void online_both_fall_back_from_rules_that_crash(void) {
    Pair pair = pair_start(LINK_FAR, BOTS "--ticks 600");
    pair_rebuild(pair.host, "crashes");
    pair_rebuild(pair.guest, "crashes");
    pair_check_finish(&pair);
    CHECK_CONTAINS(pair.guest->log, "Playing on with the previous build");
}

static void online_a_game_that_holds_keeps_the_connection_and_tells_the_peer(void) {
    Pair pair = {.world = world_create(check_arena(), 1)};
    pair.host = world_launch(pair.world, "toy", "--host --bot random");
    pair.guest = world_launch(pair.world, "toy", "--join 10.0.0.1 --bot random");
    world_run(pair.world, SECONDS(1));
    GameLibrary blinds;
    toy_find_build("blinds", &blinds);
    match_code(match_of(pair.guest))->library.render = blinds.render;
    world_run(pair.world, SECONDS(90));
    CHECK_CONTAINS(banner_of(pair.host, TOPIC_RULES), "Sam (2)'s game has crashed");
    CHECK(tick_of(pair.host) < 100 && shell_of(pair.host)->outage_seconds_left == 0);
    pair_rebuild(pair.guest, "toy");
    world_run(pair.world, SECONDS(3));
    CHECK(tick_of(pair.host) > 200 && !banner_of(pair.host, TOPIC_RULES)[0]);
}

static void online_the_hosts_level_travels_and_so_do_its_edits(void) {
    Pair pair = {.world = world_create(check_arena(), 1)};
    pair.world->weather.link = link_shape(LINK_FAR);
    pair.host = world_add(pair.world, "toy");
    machine_put_text(pair.host, "mine.txt", "30");
    world_start(pair.host, "--host --headless --bot easy --ticks 400 --level mine.txt");
    pair.guest =
        world_launch(pair.world, "toy", "--join 10.0.0.1 --headless --bot easy --ticks 400");
    world_run(pair.world, SECONDS(2));
    CHECK_EQUAL(toy_state(pair.guest)->x[0], 30);
    machine_put_text(pair.host, "mine.txt", "50");
    world_run(pair.world, SECONDS(2));
    CHECK_EQUAL(toy_state(pair.guest)->x[0], 50);
    pair_check_finish(&pair);
    CHECK_EQUAL(pair_replay(pair.guest, "replays", "toy", "").hash, pair.host->report.hash);
}

static void the_sync_test_passes_and_names_a_field_fed_from_a_static(void) {
    Machine *machine = world_add(world_create(check_arena(), 1), "toy");
    world_start(machine, "--local " BOTS "--ticks 500 --sync-test");
    REQUIRE(world_finish(machine, SECONDS(1)));
    CHECK(machine->report.outcome == OUTCOME_OK && machine->report.rollbacks >= 500);
    machine_put_text(machine, "game.dll", "forgetful");
    world_start(machine, "--local " BOTS "--ticks 500 --sync-test");
    REQUIRE(world_finish(machine, SECONDS(1)));
    CHECK_EQUAL(machine->report.outcome, OUTCOME_DESYNC);
    CHECK_CONTAINS(machine->report.message, "sum: ");
}

static void levels_past_the_limit_are_counted_at_the_end_of_the_list(void) {
    Machine *machine = world_add(world_create(check_arena(), 1), "toy");
    for (u32 i = 0; i < LEVELS_A_MODE + 2; i++) {
        char path[64];
        TEXT_FORMAT(path, "data/levels/walk/%u.TXT", i);
        machine_put_text(machine, path, i ? "50" : "far");
    }
    world_start(machine, "");
    const LevelItem *items = shell_of(machine)->levels.items;
    REQUIRE(shell_of(machine)->levels.count == LEVELS_A_MODE + 1);
    CHECK_TEXT(items[1].entry.problem, "0.TXT: line 1: that is not a number");
    CHECK_TEXT(items[2].entry.name, "Wall 50");
    CHECK_TEXT(items[LEVELS_A_MODE].entry.name, "3 more");
    CHECK_CONTAINS(items[LEVELS_A_MODE].entry.problem, "64 levels a mode");
}

int main(void) {
    RUN(levels_past_the_limit_are_counted_at_the_end_of_the_list);
    RUN(new_rules_take_over_and_keep_the_state);
    RUN(values_follow_their_names_and_new_fields_start_fresh);
    RUN(the_view_is_reset_only_when_its_layout_changes);
    RUN(a_dll_that_cannot_be_used_leaves_the_old_one_running);
    RUN(a_crash_goes_back_to_the_last_good_tick_and_the_previous_build);
    RUN(with_nothing_to_fall_back_on_the_game_holds_and_its_recording_reproduces_it);
    RUN(a_recording_of_a_crash_can_be_watched_up_to_the_crash);
    RUN(escape_leaves_a_game_that_holds);
    RUN(five_hundred_reloads_leak_nothing);
    RUN(an_edited_level_changes_under_the_match_and_a_broken_one_does_not);
    RUN(assets_reload_and_a_broken_one_keeps_the_last_good_one);
    RUN(a_missing_asset_ends_the_run_at_its_start);
    RUN(online_a_new_view_applies_at_once);
    RUN(online_new_rules_wait_for_both_and_then_take_over_together);
    RUN(online_rules_may_change_again_and_again_at_any_moment);
    RUN(online_both_fall_back_from_rules_that_crash);
    RUN(online_a_game_that_holds_keeps_the_connection_and_tells_the_peer);
    RUN(online_the_hosts_level_travels_and_so_do_its_edits);
    RUN(the_sync_test_passes_and_names_a_field_fed_from_a_static);
    return check_finish();
}
