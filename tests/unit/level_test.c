// Level files: what they set, which variations pass, and what a mistake is told.
#include "base/text.h"
#include "game/caltrops/rules/layout.h"
#include "support/check.h"
#include "support/matches.h"

#include <string.h>

#define AIR ".............................."
#define FLOOR "##############################"

// Line 1 is the name, 2 is free for a setting, 3 to 18 are the grid and 19 is free again.
enum {
    NAME_LINE = 1,
    FREE_LINE,
    TOP_LINE,
    START_LINE = 17,
    FLOOR_LINE,
    LAST_LINE
};

typedef struct Draft {
    const char *lines[LAST_LINE + 1];
} Draft;

static GameState state;
static GameSetupError error;
static char text[2 * GAME_LEVEL_CAPACITY];

static Draft good_draft(void) {
    Draft draft = {.lines = {[NAME_LINE] = "name = Yard", [FREE_LINE] = "", [LAST_LINE] = ""}};
    for (u32 line = TOP_LINE; line < START_LINE; line++) {
        draft.lines[line] = AIR;
    }
    draft.lines[START_LINE] = ".1..---..~~~.~~.............2.";
    draft.lines[FLOOR_LINE] = FLOOR;
    return draft;
}

static Draft with_line(u32 line, const char *replacement) {
    Draft draft = good_draft();
    draft.lines[line] = replacement;
    return draft;
}

static void write_out(Draft draft, const char *line_end) {
    text[0] = 0;
    for (u32 line = 1; line <= LAST_LINE; line++) {
        TEXT_APPEND(text, "%s%s", draft.lines[line], line < LAST_LINE ? line_end : "");
    }
}

static bool load_bytes(const void *bytes, size_t size) {
    memset(&state, 0, sizeof(state));
    GameSetup setup = {.seat_count = GAME_SEATS, .level = bytes, .level_size = (u32)size};
    return sim_init(&state, &setup, &error);
}

static bool load(Draft draft) {
    write_out(draft, "\n");
    return load_bytes(text, strlen(text));
}

static bool is_the_good_level(void) {
    GameState loaded = state;
    return load(good_draft()) && memcmp(&loaded, &state, sizeof(state)) == 0;
}

static void check_refusal(Draft draft, u32 line, const char *cause) {
    check_context("%s", cause);
    REQUIRE(!load(draft));
    CHECK_EQUAL(error.line, line);
    CHECK_CONTAINS(error.cause, cause);
}

static void the_grid_gives_tiles_ropes_and_starts(void) {
    REQUIRE(load(good_draft()));
    const Caltrops *field = &state.caltrops;
    CHECK_EQUAL(caltrops_tile(field, 0, 15), TILE_SOLID);
    CHECK_EQUAL(caltrops_tile(field, 4, 14), TILE_PLATFORM);
    CHECK_EQUAL(caltrops_tile(field, 1, 14), TILE_EMPTY);
    CHECK(field->ropes[0].column == 9 && field->ropes[0].row == 14 && field->ropes[0].length == 3);
    CHECK(field->ropes[1].column == 13 && field->ropes[1].length == 2 && !field->ropes[2].length);
    CHECK(field->ninjas[0].motion.x == FIXED(24) && field->ninjas[1].motion.x == FIXED(456));
    CHECK(field->ninjas[0].grounded && field->ninjas[1].facing_left);
}

static void settings_apply_wherever_they_stand(void) {
    Draft draft = with_line(FREE_LINE, "lives = 2");
    draft.lines[NAME_LINE] = "theme = bamboo";
    draft.lines[LAST_LINE] = "sudden_death = 600";
    REQUIRE(load(draft));
    CHECK_EQUAL(state.caltrops.ninjas[1].lives, 2);
    CHECK_EQUAL(state.caltrops.sudden_death_tick, 600 * TICKS_PER_SECOND);
    CHECK_EQUAL(state.theme, THEME_BAMBOO);
    CHECK_TEXT((const char *)state.level_name, "Untitled");
}

static void case_spaces_quotes_and_comments_make_no_difference(void) {
    static const struct {
        u32 line;
        const char *text;
    } variations[] = {
        {NAME_LINE, "NAME=Yard"},
        {NAME_LINE, "\t name  =\tYard  "},
        {NAME_LINE, "\xef\xbb\xbfname = Yard"},
        {NAME_LINE, "name = \"Yard\" ; mine"},
        {NAME_LINE, "name = 'Yard'  # mine"},
        {NAME_LINE, "name = Yard\t# mine"},
        {NAME_LINE, "name = \xe2\x80\x9cYard\xe2\x80\x9d"},
        {NAME_LINE, "name = \x91Yard\x92"},
        {NAME_LINE, "```ini\nname = Yard"},
        {NAME_LINE, "```name = Yard"},
        {LAST_LINE, "```"},
        {FLOOR_LINE, FLOOR "```"},
        {FLOOR_LINE, FLOOR "\t# the floor"},
        {FREE_LINE, "the\xc2\xadme\xe2\x80\x89= dojo\xe2\x80\x8b"},
        {FREE_LINE, "lives = 5#as usual"},
        {FREE_LINE, "# \xc3\x89"
                    "dition 2"},
        {FREE_LINE, "#\t2 players"},
        {FREE_LINE, "#lives = 1\n#\n## Grid ##\n# -----\n// mine"},
        {TOP_LINE, "\xe2\x80\xa6..........................."},
        {FREE_LINE, "Theme = DOJO"},
        {FREE_LINE, "lives = +05"},
        {FREE_LINE, "; lives = 1"},
        {FREE_LINE, "# lives = 1"},
        {TOP_LINE, "    " AIR "\xc2\xa0"},
        {TOP_LINE, AIR " ; the sky\n\n"},
    };
    for (u32 i = 0; i < COUNT_OF(variations); i++) {
        check_context("%s", variations[i].text);
        CHECK(load(with_line(variations[i].line, variations[i].text)) && is_the_good_level());
    }
}

static void any_line_end_will_do_and_lines_are_counted_alike(void) {
    static const char *const line_ends[] = {"\r\n", "\r"};
    for (u32 i = 0; i < COUNT_OF(line_ends); i++) {
        write_out(good_draft(), line_ends[i]);
        CHECK(load_bytes(text, strlen(text)) && is_the_good_level());
        write_out(with_line(9, "..."), line_ends[i]);
        CHECK(!load_bytes(text, strlen(text)) && error.line == 9);
    }
}

static void notepads_two_kinds_of_utf16_are_read(void) {
    for (u32 big_endian = 0; big_endian < 2; big_endian++) {
        write_out(good_draft(), "\r\n");
        u8 file[2048] = {big_endian ? 0xfe : 0xff, big_endian ? 0xff : 0xfe};
        size_t length = strlen(text);
        for (size_t i = 0; i < length; i++) {
            file[2 + 2 * i + big_endian] = (u8)text[i];
        }
        CHECK(load_bytes(file, 2 + 2 * length) && is_the_good_level());
    }
}

static void a_name_keeps_its_accents_and_signs_and_loses_control_characters(void) {
    REQUIRE(load(with_line(NAME_LINE, "name = Caf\xe9\xa0#2 = 100%s\x1b")));
    CHECK_TEXT((const char *)state.level_name, "Caf\xc3\xa9 #2 = 100%s");
    REQUIRE(load(with_line(NAME_LINE, "name = Bob\x92s \x96 yard")));
    CHECK_TEXT((const char *)state.level_name, "Bob's - yard");
}

static void a_wrong_setting_is_told_with_its_line(void) {
    static const char *const mistakes[][2] = {
        {"livs = 3", "unknown key \"livs\": the keys are name, theme, lives, sudden_death"},
        {"lives = 0", "\"lives\" takes a whole number from 1 to 9, not \"0\""},
        {"lives = 99999999999999999999", "from 1 to 9"},
        {"sudden_death = 1.5", "not \"1.5\""},
        {"lives =", "not \"\""},
        {"theme = moon", "unknown theme \"moon\": use dojo, bamboo, rooftops, summit or forge"},
        {"theme = doj\xd0\xbe", "unknown theme \"doj<U+043E>\""},
        {"name = Other", "\"name\" was already set on line 1"},
        {"lives 3", "expected \"key = value\""},
        {"lives:3", "expected \"key = value\""},
    };
    for (u32 i = 0; i < COUNT_OF(mistakes); i++) {
        check_refusal(with_line(FREE_LINE, mistakes[i][0]), FREE_LINE, mistakes[i][1]);
    }
    check_refusal(with_line(NAME_LINE, "name ="), NAME_LINE, "the name is empty");
    check_refusal(with_line(NAME_LINE, "name = " AIR ".."), NAME_LINE, "room for 31");
}

static void a_wrong_row_is_told_with_its_line(void) {
    check_refusal(with_line(5, AIR "."), 5, "this row is 31 wide, and a row must be 30 wide");
    check_refusal(with_line(5, "..."), 5, "this row is 3 wide");
    check_refusal(with_line(5, "..x" AIR), 5, "'x' in column 3: a row is made of . # - ~ 1 2");
    check_refusal(with_line(5, "#    #"), 5, "(a space) in column 2");
    check_refusal(with_line(5, ".\xe2\x96\x88"), 5, "U+2588 in column 2");
    check_refusal(with_line(5, ""), FLOOR_LINE, "the grid has 15 rows, and it must have 16");
    check_refusal(with_line(LAST_LINE, AIR), LAST_LINE, "one row too many");
}

static void a_field_that_cannot_be_played_is_told_with_its_line(void) {
    check_refusal(with_line(START_LINE, ".1............................"), TOP_LINE,
                  "player 2 has no start");
    check_refusal(with_line(5, ".1............................"), START_LINE,
                  "player 1 has a second start; the first is on line 5");
    check_refusal(with_line(START_LINE - 1, ".#............................"), START_LINE,
                  "player 1 has no room to stand");
    check_refusal(with_line(5, "~.~.~.~.~.~.~................."), START_LINE,
                  "one rope too many: a level can have 8");

    Draft cell = with_line(START_LINE - 2, "...........................###");
    cell.lines[START_LINE - 1] = "...........................#..";
    check_refusal(cell, START_LINE, "player 2 is walled in");
}

static void a_file_that_is_no_level_is_refused_as_a_whole(void) {
    CHECK(!load_bytes("\x89PNG\r\n\x1a\n\0\0", 10) && error.line == 0);
    CHECK_CONTAINS(error.cause, "not a text file");
    memset(text, '\n', sizeof(text));
    CHECK(!load_bytes(text, GAME_LEVEL_CAPACITY + 1) && error.line == 0);
    CHECK_CONTAINS(error.cause, "larger than 16 KB");
    for (u32 mode = 0; mode < MODE_COUNT; mode++) {
        CHECK(!matches_start(&state, (ModeId)mode, "", 1, &error) && error.line == 0);
        CHECK_CONTAINS(error.cause, "the file is empty");
    }
}

static void a_file_of_the_largest_size_is_read_even_when_decoding_trebles_it(void) {
    write_out(with_line(LAST_LINE, ";"), "\n");
    memset(text + strlen(text), 0x80, GAME_LEVEL_CAPACITY);
    CHECK(load_bytes(text, GAME_LEVEL_CAPACITY));
}

static void a_level_for_the_other_mode_is_told_so(void) {
    CHECK(!matches_start(&state, MODE_HANDOFF, caltrops_plain_level, 1, &error) && error.line == 2);
    CHECK_CONTAINS(error.cause, "this mode's levels have no grid");
}

int main(void) {
    RUN(the_grid_gives_tiles_ropes_and_starts);
    RUN(settings_apply_wherever_they_stand);
    RUN(case_spaces_quotes_and_comments_make_no_difference);
    RUN(any_line_end_will_do_and_lines_are_counted_alike);
    RUN(notepads_two_kinds_of_utf16_are_read);
    RUN(a_name_keeps_its_accents_and_signs_and_loses_control_characters);
    RUN(a_wrong_setting_is_told_with_its_line);
    RUN(a_wrong_row_is_told_with_its_line);
    RUN(a_field_that_cannot_be_played_is_told_with_its_line);
    RUN(a_file_that_is_no_level_is_refused_as_a_whole);
    RUN(a_file_of_the_largest_size_is_read_even_when_decoding_trebles_it);
    RUN(a_level_for_the_other_mode_is_told_so);
    return check_finish();
}
