#include "support/playtest.h"

#include <string.h>

// The second ninja starts under a roof in one, and over a shaft in the other.
#define SKY "..............................\n"
static const char burrow[] = SKY SKY SKY SKY SKY SKY SKY SKY
    "..........-------.............\n" SKY SKY "....----......................\n"
    "..................############\n"
    "..............................\n"
    "...1.....................2....\n"
    "##############################\n";
static const char shaft[] = SKY SKY SKY SKY SKY
    "..............2...............\n"
    "........----......----........\n" SKY SKY "...----................----...\n" SKY SKY
    ".......----........----.......\n" SKY "...1..........................\n"
    "############......############\n";

void playtest_start(GameState *state, const char *level_text, const char *rules, u32 seats,
                    u32 seed) {
    RuleValue values[GAME_MAX_RULES] = {{{0}, 0}};
    GameSetup setup = {.mode = MODE_CALTROPS,
                       .seed = seed,
                       .seat_count = seats,
                       .level = (const u8 *)level_text,
                       .level_size = level_text ? (u32)strlen(level_text) : 0,
                       .rules = values};
    for (Span rest = span_of(rules ? rules : ""); rest.length; setup.rule_count++) {
        RuleValue *value = &values[setup.rule_count];
        Span setting = span_take(&rest, ',');
        i64 number = 0;
        span_copy(value->name, sizeof(value->name), span_trim(span_take(&setting, '=')));
        bool is_number = span_to_integer(span_trim(setting), 0, INT32_MAX, &number);
        ASSERT(is_number);
        value->value = (i32)number;
    }
    GameSetupError error = {0};
    memset(state, 0, sizeof(*state));
    if (!sim_init(state, &setup, &error)) {
        assert_fail(error.cause);
    }
}

static Buttons play_second(Second second, BotPair *pair, const GameState *state) {
    if (second == SECOND_BOT) {
        return bot_play(&pair->bots[1], state, pair->seats[1]);
    }
    if (second == SECOND_CANNOT_CATCH) {
        GameState believed = *state;
        believed.caltrops.tuning.dodge = 0;
        return bot_play(&pair->bots[1], &believed, pair->seats[1]);
    }
    return second == SECOND_FALLS ? BUTTON_DOWN : 0;
}

static void play_match(const Playtest *playtest, u32 number, PlaytestResult *result) {
    static BotPair pair;
    static char shipped[GAME_LEVEL_CAPACITY + 1];
    const char *own_level = playtest->second == SECOND_HIDES ? burrow : shaft;
    GameState state;
    matches_read_shipped(number % CALTROPS_LEVEL_COUNT, shipped);
    playtest_start(&state, playtest->second >= SECOND_HIDES ? own_level : shipped, playtest->rules,
                   GAME_SEATS, number);
    matches_seat_bots(&pair, playtest->strengths[0], playtest->strengths[1], number);
    while (!state.match.decided) {
        Buttons buttons[GAME_MAX_SEATS] = {bot_play(&pair.bots[0], &state, pair.seats[0]),
                                           play_second(playtest->second, &pair, &state)};
        sim_update(&state, buttons);
        ASSERT(state.caltrops.round_ticks < PLAYTEST_LONGEST_ROUND);
        if (state.match.phase == PHASE_KNOCKOUT && state.match.phase_ticks == 0) {
            result->rounds++;
            result->lengths[state.caltrops.round_ticks]++;
            result->sudden_deaths += state.caltrops.blades > 0;
        }
    }
    const Tallies *tallies = &state.caltrops.tallies;
    result->first_wins += state.match.winner == 0;
    result->dodges += (u32)tallies->dodges[0] + tallies->dodges[1];
    result->catches += (u32)tallies->catches[0] + tallies->catches[1];
}

PlaytestResult playtest_run(const Playtest *playtest, u32 matches) {
    PlaytestResult result = {0};
    for (u32 number = 0; number < matches; number++) {
        play_match(playtest, number, &result);
    }
    return result;
}

f64 playtest_round_seconds(const PlaytestResult *result, u32 percent) {
    u32 ticks = 0;
    for (u32 seen = result->lengths[0]; seen * 100 < result->rounds * percent;
         seen += result->lengths[ticks]) {
        ticks++;
    }
    return (f64)ticks / TICKS_PER_SECOND;
}
