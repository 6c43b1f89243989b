// Game code that is wrong in ways that guard pages do not catch, and what the player is told.
#include "base/random.h"
#include "engine/timeline/range_check.h"
#include "support/pair.h"

#include <string.h>

static Machine *play(const char *build, const char *flags, Microseconds time) {
    Machine *machine = world_launch(world_create(check_arena(), 1), build, flags);
    world_run(machine->world, time);
    return machine;
}

static i64 random_within(u32 *random, i64 low, i64 high) {
    return low + (i64)(random_next(random) % (u64)(high - low + 1));
}

// Fields of any type and range, and in some tables out of alignment.
static void make_table(FieldTable *table, u32 *random) {
    static const i64 limits[FIELD_TYPE_COUNT][2] = {
        {0, UINT8_MAX},  {INT8_MIN, INT8_MAX},   {0, UINT16_MAX},       {INT16_MIN, INT16_MAX},
        {0, UINT32_MAX}, {INT32_MIN, INT32_MAX}, {INT32_MIN, INT32_MAX}};
    bool is_packed = random_chance(random, 1, 8);
    table->count = 0;
    for (u32 offset = 0; offset < 170;) {
        Field field = {.type = random_below(random, FIELD_TYPE_COUNT), offset, 1};
        if (is_packed || offset % field_size(&field) == 0) {
            const i64 *limit = limits[field.type];
            bool is_free = random_chance(random, 1, 4);
            field.low = is_free ? limit[0] : random_within(random, limit[0], limit[1]);
            field.high = is_free ? limit[1] : random_within(random, field.low, limit[1]);
            table->fields[table->count++] = field;
            offset += field_size(&field);
        }
    }
}

static void the_quick_range_check_agrees_with_the_plain_one(void) {
    static FieldTable table;
    static RangeCheck check;
    u32 random = 1;
    u32 refused = 0;
    for (u32 i = 0; i < 300; i++) {
        u64 state[22] = {0};
        make_table(&table, &random);
        range_check_prepare(&check, &table);
        for (u32 change = 0; change < 100; change++) {
            fields_clamp(&table, state);
            const Field *field = &table.fields[random_below(&random, table.count)];
            const i64 values[] = {field->low - 1, field->low, field->high, field->high + 1,
                                  random_next(&random)};
            field_set(field, state, 0, values[random_below(&random, COUNT_OF(values))]);
            bool is_valid = !fields_find_stray(&table, state).field;
            refused += !is_valid;
            REQUIRE(range_check_passes(&check, state) == is_valid);
        }
    }
    CHECK(refused > 5000 && refused < 25000);
}

static void a_value_out_of_range_is_named_at_its_tick_until_it_is_mended(void) {
    Machine *machine = play("strays", "--local --bot easy", SECONDS(4));
    while (tick_of(machine) < TOY_BAD_TICK) {
        CHECK_TEXT(banner_of(machine, TOPIC_RANGE), "");
        world_run(machine->world, MILLISECONDS(4));
    }
    CHECK_CONTAINS(banner_of(machine, TOPIC_RANGE),
                   "At tick 300 the rules set wall to 7000000, outside its range of -1000000 to");
    world_run(machine->world, SECONDS(20));
    CHECK(banner_of(machine, TOPIC_RANGE)[0] && tick_of(machine) > 1400);
    toy_state(machine)->wall = 5;
    world_run(machine->world, SECONDS(11));
    CHECK_TEXT(banner_of(machine, TOPIC_RANGE), "");
}

static void a_bad_value_spoils_no_save_and_no_recording(void) {
    Machine *machine = play("strays", "--local --bot easy", SECONDS(8));
    world_press(machine, KEY_F5);
    world_key(machine, KEY_BACKSPACE, true);
    world_run(machine->world, MILLISECONDS(500));
    world_key(machine, KEY_BACKSPACE, false);
    world_run(machine->world, SECONDS(2));
    CHECK_TEXT(banner_of(machine, TOPIC_RANGE), "");
    world_press(machine, KEY_F7);
    CHECK_TEXT(banner_of(machine, TOPIC_NEWS), "Loaded slot 1.");
    Report played = world_quit(machine);
    Report replayed = pair_replay(machine, "replays", "strays", "");
    CHECK_TEXT(replayed.message, "");
    CHECK(replayed.ticks == played.ticks && replayed.hash == played.hash);
}

static void a_recording_plays_up_to_a_stored_state_that_is_refused(void) {
    Machine *machine = play("strays", "--local --bot easy", SECONDS(8));
    // With the range widened, the bad value is stored as it is.
    GameCode *code = match_code(match_of(machine));
    code->fields.fields[3].high = INT32_MAX;
    range_check_prepare(&code->ranges, &code->fields);
    world_key(machine, KEY_BACKSPACE, true);
    world_run(machine->world, MILLISECONDS(100));
    world_key(machine, KEY_BACKSPACE, false);
    world_run(machine->world, SECONDS(2));
    world_quit(machine);
    Report replayed = pair_replay(machine, "replays", "strays", "");
    CHECK_CONTAINS(replayed.message, "plays up to there");
    CHECK(replayed.outcome == OUTCOME_ERROR && replayed.ticks > 450 && replayed.ticks < 500);
}

static void the_recording_of_a_crash_in_a_bot_fails_until_the_bot_is_mended(void) {
    Machine *machine = play("tripped", "--local --bot hard", SECONDS(6));
    CHECK_CONTAINS(banner_of(machine, TOPIC_CODE), "GameBot crashed at tick 300");
    Report again = pair_replay(machine, "crash", "tripped", "");
    CHECK_EQUAL(again.outcome, OUTCOME_ERROR);
    CHECK_CONTAINS(again.message, "GameBot crashed at tick 300");
    Report mended = pair_replay(machine, "crash", "toy", "");
    CHECK(mended.outcome == OUTCOME_OK && mended.ticks == TOY_BAD_TICK + 1);

    const MemoryFile *file = machine_find(machine, "replays/", "crash");
    Machine *watcher = world_add(machine->world, "tripped");
    machine_put(watcher, "crash.retcon", (Bytes){file->data, file->size});
    world_start(watcher, "crash.retcon");
    CHECK_CONTAINS(banner_of(watcher, TOPIC_TOOL), "GameBot crashed");
    pair_rebuild(watcher, "toy");
    CHECK_TEXT(banner_of(watcher, TOPIC_TOOL), "");
}

static void a_headless_replay_says_that_it_cannot_check_a_crash_in_the_view(void) {
    Machine *machine = play("blinds", "--local", SECONDS(1));
    CHECK_CONTAINS(pair_replay(machine, "crash", "blinds", "").message, "Nothing is drawn");
}

static void a_released_recording_under_changed_rules_says_so(void) {
    Machine *machine = play("toy", "--local --bot easy", SECONDS(3));
    pair_rebuild(machine, "faster");
    world_run(machine->world, SECONDS(3));
    u64 hash = world_quit(machine).hash;
    Report report = pair_replay(machine, "replays", "faster", "");
    CHECK(report.outcome == OUTCOME_OK && report.hash == hash);
    CHECK_CONTAINS(report.message, "The rules have changed since it was recorded.");
}

static void a_new_layout_empties_the_memory_of_the_bots_and_the_view(void) {
    Machine *machine = play("toy", "--local --bot easy", SECONDS(2));
    const u32 *turns = match_of(machine)->seats.items[0].memory;
    pair_rebuild(machine, "faster");
    CHECK(*turns > 120 && toy_view(machine)->frames > 120);
    const char *const builds[] = {"wide", "toy"};
    for (u32 i = 0; i < COUNT_OF(builds); i++) {
        world_run(machine->world, SECONDS(2));
        pair_rebuild(machine, builds[i]);
        CHECK(*turns < 20 && toy_view(machine)->frames < 20);
    }
}

static void long_lists_of_fields_end_with_how_many_more(void) {
    Machine *machine = play("toy", "--local", SECONDS(1));
    pair_rebuild(machine, "wide");
    CHECK_CONTAINS(banner_of(machine, TOPIC_NEWS), "; added spare5; and 14 more.");
    u32 a[26] = {0};
    u32 b[26];
    char text[FIELDS_LIST_CAPACITY];
    memset(b, 1, sizeof(b));
    fields_list_differences(&match_code(match_of(machine))->fields, a, b, text, sizeof(text));
    CHECK_CONTAINS(text, "x[1]: 0 / 16843009, and 20 more");
}

static void a_broken_levels_banner_goes_when_the_match_no_longer_follows_the_file(void) {
    Machine *machine = world_add(world_create(check_arena(), 1), "toy");
    machine_put_text(machine, "mine.txt", "30");
    world_start(machine, "--local --level mine.txt");
    world_press(machine, KEY_F5);
    machine_put_text(machine, "mine.txt", "far");
    world_run(machine->world, SECONDS(20));
    CHECK_CONTAINS(banner_of(machine, TOPIC_LEVEL), "not a number");
    world_press(machine, KEY_F7);
    CHECK_TEXT(banner_of(machine, TOPIC_LEVEL), "");
}

int main(void) {
    RUN(the_quick_range_check_agrees_with_the_plain_one);
    RUN(a_value_out_of_range_is_named_at_its_tick_until_it_is_mended);
    RUN(a_bad_value_spoils_no_save_and_no_recording);
    RUN(a_recording_plays_up_to_a_stored_state_that_is_refused);
    RUN(the_recording_of_a_crash_in_a_bot_fails_until_the_bot_is_mended);
    RUN(a_headless_replay_says_that_it_cannot_check_a_crash_in_the_view);
    RUN(a_released_recording_under_changed_rules_says_so);
    RUN(a_new_layout_empties_the_memory_of_the_bots_and_the_view);
    RUN(long_lists_of_fields_end_with_how_many_more);
    RUN(a_broken_levels_banner_goes_when_the_match_no_longer_follows_the_file);
    return check_finish();
}
