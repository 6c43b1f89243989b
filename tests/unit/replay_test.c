// Recordings, the replay player and the time tools of a local match.
#include "support/match_rig.h"
#include "support/pair.h"

static Machine *record(const char *build, const char *flags) {
    Machine *machine = world_launch(world_create(check_arena(), 1), build, flags);
    ASSERT(world_finish(machine, SECONDS(1)));
    return machine;
}

static Machine *record_toy(void) {
    return record("toy", "--local --headless --bot random --seed 5 --ticks 1000 --record a.retcon");
}

static Report play_bytes(Machine *machine, Bytes bytes) {
    machine_put(machine, "b.retcon", bytes);
    world_start(machine, "--replay b.retcon --headless");
    ASSERT(world_finish(machine, SECONDS(1)));
    return machine->report;
}

static void seeking_equals_playing_straight_through(void) {
    enum {
        TICKS = 20000
    };
    Machine *machine =
        record("real", "--local --headless --bot random --seed 2 --ticks 20000 --record a.retcon");
    MatchRig *rig = match_rig_create(machine);
    REQUIRE(replay_player_open(&rig->player, "a.retcon", 0, &(Problem){0}));
    const Timeline *timeline = &rig->match.timeline;
    u64 *hashes = ARENA_ARRAY(check_arena(), u64, TICKS + 1);
    for (u32 tick = 0; tick <= TICKS; tick++) {
        replay_player_seek(&rig->player, tick);
        hashes[tick] = timeline_hash(timeline, tick);
    }
    CHECK_EQUAL(hashes[TICKS], machine->report.hash);
    u32 random = 1;
    for (u32 i = 0; i < 1500; i++) {
        i64 near = (i64)timeline->tick + random_between(&random, -300, 300);
        u32 tick = i % 2 ? random_below(&random, TICKS + 1) : (u32)CLAMP(near, 0, TICKS);
        replay_player_seek(&rig->player, tick);
        REQUIRE(timeline->tick == tick && timeline_hash(timeline, tick) == hashes[tick]);
    }
}

static void seeking_works_across_the_states_of_reloads_and_rewinds(void) {
    Machine *machine = world_launch(world_create(check_arena(), 1), "toy", "--local --bot random");
    for (u32 i = 0; i < 6; i++) {
        world_run(machine->world, SECONDS(7));
        world_key(machine, KEY_BACKSPACE, true);
        world_run(machine->world, MILLISECONDS(500) * i);
        world_key(machine, KEY_BACKSPACE, false);
        pair_rebuild(machine, i % 2 ? "toy" : "grown");
    }
    Report live = world_quit(machine);
    machine_put_text(machine, "game.dll", "grown");
    const MemoryFile *file = machine_find(machine, "replays", "");
    machine_put(machine, "a.retcon", (Bytes){file->data, file->size});
    MatchRig *rig = match_rig_create(machine);
    REQUIRE(replay_player_open(&rig->player, "a.retcon", 0, &(Problem){0}));
    CHECK(!rig->player.playback.divergence.found);
    u32 random = 1;
    for (u32 i = 0; i < 500; i++) {
        u32 tick = random_below(&random, live.ticks + 1);
        replay_player_seek(&rig->player, tick);
        REQUIRE(((const GrownState *)(const void *)rig->match.timeline.state)->tick == tick);
    }
}

static void a_file_cut_anywhere_plays_up_to_the_cut_and_says_so(void) {
    Machine *machine = record_toy();
    const MemoryFile *file = machine_file(machine, "a.retcon");
    u32 reached = 0;
    for (u32 size = 0; size < file->size; size += 3) {
        check_context("%u bytes", size);
        Report report = play_bytes(machine, (Bytes){file->data, size});
        CHECK_CONTAINS(report.message, size < 8 ? "not a Retcon recording" : "cut off");
        CHECK(report.ticks >= reached && (report.ticks == 0 || report.outcome == OUTCOME_OK));
        reached = report.ticks;
    }
    CHECK_EQUAL(reached, 1000);
}

static void a_file_damaged_anywhere_is_never_taken_for_whole(void) {
    Machine *machine = record_toy();
    const MemoryFile *file = machine_file(machine, "a.retcon");
    for (u32 at = 0; at < file->size; at++) {
        check_context("byte %u", at);
        file->data[at] ^= (u8)(1u << at % 8);
        Report report = play_bytes(machine, (Bytes){file->data, file->size});
        CHECK_CONTAINS(report.message, "b.retcon");
        CHECK(report.outcome == OUTCOME_ERROR || at >= file->size - 10);
        file->data[at] ^= (u8)(1u << at % 8);
    }
}

static void a_killed_process_loses_a_second_at_most(void) {
    Machine *machine = world_launch(world_create(check_arena(), 1), "toy", "--local --bot random");
    world_run(machine->world, MILLISECONDS(7980));
    u32 tick = tick_of(machine);
    world_kill(machine);
    Report report = pair_replay(machine, "replays", "toy", "");
    CHECK(report.outcome == OUTCOME_OK && report.ticks + TICKS_PER_SECOND >= tick);
}

static void a_full_disk_is_reported_and_the_game_goes_on(void) {
    Machine *machine = world_launch(world_create(check_arena(), 1), "toy", "--local --ticks 300");
    world_run(machine->world, MILLISECONDS(1500));
    machine->disk_full = true;
    world_run(machine->world, SECONDS(1));
    CHECK_CONTAINS(banner_of(machine, TOPIC_FILES), "the disk is full");
    REQUIRE(world_finish(machine, SECONDS(5)));
    CHECK(machine->report.outcome == OUTCOME_OK && machine->report.ticks == 300);
    CHECK_CONTAINS(machine->report.message, "the disk is full");
    CHECK_EQUAL(pair_replay(machine, "replays", "toy", "").ticks, 60);
}

static void two_matches_in_one_second_get_two_files(void) {
    Machine *machine = record("toy", "--local --headless --ticks 5");
    world_start(machine, "--local --headless --ticks 5");
    CHECK(machine_find(machine, "replays", "_walk.retcon") != NULL);
    CHECK(machine_find(machine, "replays", "_walk_2.retcon") != NULL);
}

static void a_second_match_replaces_no_file_that_was_not_named(void) {
    Machine *machine = world_launch(world_create(check_arena(), 1), "toy", "--local --record a.r");
    machine_put_text(machine, "a_2.r", "precious");
    world_request(machine, (Request){.kind = REQUEST_PLAY_LOCAL});
    CHECK_TEXT(machine_text(machine_file(machine, "a_2.r")), "precious");
    CHECK_CONTAINS(machine->log, "Recording to a_3.r");
}

static void dropping_something_else_on_the_window_does_not_end_the_match(void) {
    Machine *machine = world_launch(world_create(check_arena(), 1), "toy", "--local");
    machine_put_text(machine, "cat.jpg", "whiskers");
    world_input(machine, (InputEvent){.kind = INPUT_DROP_FILE, .path = "cat.jpg"});
    CHECK_EQUAL(shell_of(machine)->activity, ACTIVITY_LOCAL);
    CHECK_CONTAINS(banner_of(machine, TOPIC_NEWS), "cat.jpg: it is not a Retcon recording");
}

static void a_last_tick_that_the_recording_lacks_is_pointed_out(void) {
    Machine *machine = record_toy();
    world_start(machine, "--replay a.retcon --headless --ticks 1001");
    REQUIRE(world_finish(machine, SECONDS(1)));
    CHECK_CONTAINS(machine->log, "has ticks 0 to 1000");
}

static void other_rules_name_the_first_second_that_differs(void) {
    Machine *machine = world_launch(world_create(check_arena(), 1), "faster", "--local");
    world_run(machine->world, MILLISECONDS(3500));
    world_key(machine, KEY_RIGHT, true);
    world_run(machine->world, SECONDS(3));
    u32 ticks = world_quit(machine).ticks;
    Report report = pair_replay(machine, "replays", "toy", "");
    CHECK_EQUAL(report.outcome, OUTCOME_DESYNC);
    CHECK_CONTAINS(report.message, "unreleased rules");
    CHECK_CONTAINS(report.message, "after 0:03 (ticks 180 to 240)");
    CHECK_EQUAL(report.ticks, ticks);
}

static void playback_picks_up_again_after_a_stretch_under_unreleased_rules(void) {
    Machine *machine = world_launch(world_create(check_arena(), 1), "faster", "--local --bot easy");
    world_run(machine->world, SECONDS(3));
    pair_rebuild(machine, "toy");
    world_run(machine->world, SECONDS(3));
    u64 hash = world_quit(machine).hash;
    Report report = pair_replay(machine, "replays", "toy", "");
    CHECK(report.outcome == OUTCOME_OK && report.hash == hash);
    CHECK_CONTAINS(report.message, "unreleased rules");
}

static void a_later_release_plays_an_earlier_one_but_not_the_other_way_round(void) {
    Report later = pair_replay(record_toy(), "a", "grown", "");
    CHECK(later.outcome == OUTCOME_OK && later.ticks == 1000 && !later.message[0]);
    Machine *machine = world_launch(world_create(check_arena(), 1), "grown", "--local --ticks 9");
    REQUIRE(world_finish(machine, SECONDS(1)));
    CHECK_CONTAINS(pair_replay(machine, "replays", "toy", "").message, "rules version 2");
}

static void after_a_rewind_the_file_holds_what_was_finally_played(void) {
    Machine *machine = world_launch(world_create(check_arena(), 1), "toy", "--local --link far");
    world_key(machine, KEY_RIGHT, true);
    world_run(machine->world, SECONDS(20));
    world_key(machine, KEY_RIGHT, false);
    world_key(machine, KEY_BACKSPACE, true);
    world_run(machine->world, SECONDS(8));
    world_key(machine, KEY_BACKSPACE, false);
    world_run(machine->world, SECONDS(2));
    i32 x = toy_state(machine)->x[1];
    CHECK(x > 230 && x < 250 && tick_of(machine) > 350 && tick_of(machine) < 370);
    Report live = world_quit(machine);
    Report replayed = pair_replay(machine, "replays", "toy", "");
    CHECK(replayed.ticks == live.ticks && replayed.hash == live.hash && !replayed.message[0]);
}

static void rewinding_stops_at_the_start(void) {
    Machine *machine = world_launch(world_create(check_arena(), 1), "toy", "--local --bot random");
    world_run(machine->world, SECONDS(6));
    world_key(machine, KEY_BACKSPACE, true);
    world_run(machine->world, SECONDS(9));
    CHECK_EQUAL(toy_state(machine)->tick, 0);
    CHECK_CONTAINS(banner_of(machine, TOPIC_TOOL), "Rewinding stops at the start");
    CHECK_EQUAL(world_quit(machine).ticks, 0);
}

static void a_loop_replays_its_inputs_under_new_rules_with_a_trail(void) {
    Machine *machine = world_launch(world_create(check_arena(), 1), "toy", "--local");
    world_press(machine, KEY_F8);
    world_key(machine, KEY_RIGHT, true);
    world_run(machine->world, SECONDS(1));
    world_key(machine, KEY_RIGHT, false);
    world_press(machine, KEY_F8);
    const ToyView *view = toy_view(machine);
    ToyState end = view->trail_end;
    CHECK(end.x[1] >= 60 && end.x[1] <= 61);
    pair_rebuild(machine, "fastest");
    world_run(machine->world, SECONDS(9));
    CHECK(tick_of(machine) <= end.tick && view->trail_count > 60);
    CHECK_EQUAL(view->trail_end.x[1], 3 * end.x[1]);
    world_press(machine, KEY_F8);
    world_run(machine->world, SECONDS(3));
    CHECK(tick_of(machine) > end.tick && view->trail_count == 0);
    u64 hash = world_quit(machine).hash;
    CHECK_EQUAL(pair_replay(machine, "replays", "fastest", "").hash, hash);
}

static void a_saved_state_lasts_across_runs_and_builds(void) {
    Machine *machine = world_launch(world_create(check_arena(), 1), "toy", "--local");
    world_key(machine, KEY_RIGHT, true);
    world_run(machine->world, SECONDS(2));
    world_key(machine, KEY_RIGHT, false);
    world_press(machine, KEY_F6);
    world_press(machine, KEY_F5);
    i32 x = toy_state(machine)->x[1];
    world_quit(machine);
    machine_put_text(machine, "game.dll", "grown");
    world_start(machine, "--local");
    world_press(machine, KEY_F7);
    CHECK_CONTAINS(banner_of(machine, TOPIC_NEWS), "Slot 1 is empty");
    world_press(machine, KEY_F6);
    world_press(machine, KEY_F7);
    CHECK(toy_state(machine)->x[1] == x && toy_state(machine)->rules_version == 1);
    machine_file(machine, "data/saves/slot_2.retcon")->data[60] ^= 1;
    world_press(machine, KEY_F7);
    CHECK_CONTAINS(banner_of(machine, TOPIC_NEWS), "slot_2.retcon: it is damaged");
}

static void the_player_pauses_steps_skips_and_changes_speed(void) {
    Machine *machine = record_toy();
    world_start(machine, "a.retcon --seek 300");
    world_press(machine, KEY_SPACE);
    u32 tick = tick_of(machine);
    world_press(machine, KEY_COMMA);
    CHECK(tick >= 300 && tick <= 302 && tick_of(machine) == tick - 1);
    world_press(machine, KEY_RIGHT_BRACKET);
    CHECK_EQUAL(tick_of(machine), 2 * TOY_ROUND_TICKS);
    world_press(machine, KEY_LEFT_BRACKET);
    CHECK_EQUAL(tick_of(machine), TOY_ROUND_TICKS);
    for (u32 i = 0; i < 9; i++) {
        world_press(machine, KEY_DOWN);
    }
    world_press(machine, KEY_SPACE);
    world_run(machine->world, SECONDS(4));
    CHECK_EQUAL(tick_of(machine), TOY_ROUND_TICKS + 30);
    for (u32 i = 0; i < 9; i++) {
        world_press(machine, KEY_UP);
    }
    world_run(machine->world, SECONDS(1));
    CHECK(tick_of(machine) == 1000);
    world_press(machine, KEY_SPACE); // at the end it has paused, so this plays from the start
    CHECK(tick_of(machine) < 200);
    world_input(machine, (InputEvent){INPUT_MOUSE_DOWN, .x = SCREEN_WIDTH / 2, .y = 260});
    world_run(machine->world, MILLISECONDS(100));
    CHECK_EQUAL(tick_of(machine), 500);
}

static void the_players_keys_keep_their_order_however_slow_the_frames(void) {
    static const u32 keys[] = {KEY_SPACE, KEY_HOME, KEY_RIGHT, KEY_FULL_STOP,
                               KEY_F6,    KEY_F5,   KEY_LEFT,  KEY_2};
    Machine *machine = record_toy();
    world_start(machine, "a.retcon --seek 500");
    machine->frame_time = MILLISECONDS(200);
    world_run(machine->world, MILLISECONDS(50));
    for (u32 i = 0; i < COUNT_OF(keys); i++) {
        world_key(machine, keys[i], true);
        world_key(machine, keys[i], false);
    }
    world_run(machine->world, SECONDS(2));
    CHECK_CONTAINS(machine->log, "Saved slot 2 at tick 301.");
    CHECK_CONTAINS(machine->log, "taken over player 2 at tick 1.");
}

static void a_held_key_goes_on_stepping_but_saves_once(void) {
    Machine *machine = record_toy();
    world_start(machine, "a.retcon");
    world_press(machine, KEY_SPACE);
    world_press(machine, KEY_HOME);
    for (u32 i = 0; i < 10; i++) {
        world_key(machine, i % 2 ? KEY_FULL_STOP : KEY_F5, true);
        world_run(machine->world, MILLISECONDS(33));
    }
    CHECK_EQUAL(tick_of(machine), 5);
    CHECK_TEXT(banner_of(machine, TOPIC_NEWS), "Saved slot 1 at tick 0.");
}

static void taking_over_plays_on_into_a_new_recording(void) {
    Machine *machine = record_toy();
    world_start(machine, "");
    world_input(machine, (InputEvent){.kind = INPUT_DROP_FILE, .path = "a.retcon"});
    world_run(machine->world, SECONDS(3));
    world_press(machine, KEY_2);
    i32 x = toy_state(machine)->x[1];
    world_key(machine, KEY_LEFT, true);
    world_run(machine->world, SECONDS(1));
    CHECK(shell_of(machine)->activity == ACTIVITY_LOCAL && toy_state(machine)->x[1] <= x - 59);
    Report live = world_quit(machine);
    CHECK(live.ticks > 240);
    CHECK_EQUAL(pair_replay(machine, "replays", "toy", "").hash, live.hash);
}

static void the_list_has_date_mode_names_and_score_with_the_newest_first(void) {
    Machine *machine = record("toy", "--local --headless --bot easy --ticks 100");
    world_run(machine->world, SECONDS(120));
    machine_put_text(machine, "data/replays/1.retcon", "junk");
    world_start(machine, "--local");
    world_request(machine, (Request){.kind = REQUEST_REFRESH_LISTS});
    const ReplayItem *items = shell_of(machine)->replays.items;
    REQUIRE(shell_of(machine)->replays.count == 3);
    CHECK_TEXT(items[0].entry.date, "2030-01-02 00:02");
    CHECK_TEXT(items[0].entry.names[0], "Sam");
    CHECK_TEXT(items[1].entry.mode, "walk");
    CHECK(items[1].entry.score[1] == 100 && items[1].entry.ticks == 100);
    CHECK_CONTAINS(items[2].entry.problem, "not a Retcon recording");
}

static void scripts_that_want_a_picture_are_not_left_waiting(void) {
    Machine *machine = record_toy();
    world_start(machine, "--replay a.retcon --screenshot a.png");
    CHECK(world_finish(machine, SECONDS(20)) && machine->report.ticks == 1000);
    world_start(machine, "--ticks 60");
    CHECK(world_finish(machine, SECONDS(2)) && machine->report.outcome == OUTCOME_OK);
    world_start(machine, "--ticks 60");
    world_press(machine, KEY_DOWN);
    CHECK(!world_finish(machine, SECONDS(5)));
}

static void the_sync_test_runs_in_a_replay_too(void) {
    Machine *machine = record_toy();
    machine_put_text(machine, "game.dll", "forgetful");
    for (u32 headless = 0; headless < 2; headless++) {
        world_start(machine, headless ? "a.retcon --sync-test --headless" : "a.retcon --sync-test");
        CHECK(world_finish(machine, SECONDS(2)));
        CHECK_CONTAINS(machine->report.message, "The sync test failed");
    }
}

int main(void) {
    RUN(scripts_that_want_a_picture_are_not_left_waiting);
    RUN(the_sync_test_runs_in_a_replay_too);
    RUN(seeking_equals_playing_straight_through);
    RUN(seeking_works_across_the_states_of_reloads_and_rewinds);
    RUN(a_file_cut_anywhere_plays_up_to_the_cut_and_says_so);
    RUN(a_file_damaged_anywhere_is_never_taken_for_whole);
    RUN(a_killed_process_loses_a_second_at_most);
    RUN(a_full_disk_is_reported_and_the_game_goes_on);
    RUN(two_matches_in_one_second_get_two_files);
    RUN(a_second_match_replaces_no_file_that_was_not_named);
    RUN(dropping_something_else_on_the_window_does_not_end_the_match);
    RUN(a_last_tick_that_the_recording_lacks_is_pointed_out);
    RUN(other_rules_name_the_first_second_that_differs);
    RUN(playback_picks_up_again_after_a_stretch_under_unreleased_rules);
    RUN(a_later_release_plays_an_earlier_one_but_not_the_other_way_round);
    RUN(after_a_rewind_the_file_holds_what_was_finally_played);
    RUN(rewinding_stops_at_the_start);
    RUN(a_loop_replays_its_inputs_under_new_rules_with_a_trail);
    RUN(a_saved_state_lasts_across_runs_and_builds);
    RUN(the_player_pauses_steps_skips_and_changes_speed);
    RUN(the_players_keys_keep_their_order_however_slow_the_frames);
    RUN(a_held_key_goes_on_stepping_but_saves_once);
    RUN(taking_over_plays_on_into_a_new_recording);
    RUN(the_list_has_date_mode_names_and_score_with_the_newest_first);
    return check_finish();
}
