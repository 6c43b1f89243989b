// The game plays on from any state whose fields are in range, and keeps them there. The input picks
// a real state, and then changes values in it: two bytes of field, two of index and four of value.
// With its top bit set, the field is counted among the rules alone, so that they are often hit.
#include "engine/timeline/fields.h"
#include "support/states.h"

#define TICKS 12

int LLVMFuzzerTestOneInput(const u8 *data, size_t size);

// Each mode for two, and then each lineup of Caltrops.
#define REAL_STATE_COUNT (MODE_COUNT + LINEUP_COUNT)

static GameState real_state(u32 index) {
    static GameState states[REAL_STATE_COUNT];
    static BotPair pair;
    GameState *state = &states[index];
    if (!state->tick) {
        if (index < MODE_COUNT) {
            matches_start(state, (ModeId)index, NULL, 1, NULL);
        } else {
            matches_start_lineup(state, lineups[index - MODE_COUNT], NULL, 1, NULL);
        }
        matches_seat_bots(&pair, STRENGTH_HARD, STRENGTH_HARD, 1);
        while (state->match.phase != PHASE_PLAY || state->match.phase_ticks < 200) {
            matches_tick_bots(&pair, state);
        }
    }
    return *state;
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size) {
    const FieldTable *table = states_fields();
    const RuleTable *rules = states_rules();
    Reader reader = reader_make((Bytes){data, (u32)size});
    GameState state = real_state(read_u32(&reader) % REAL_STATE_COUNT);
    u32 seed = read_u32(&reader);
    while (reader_left(&reader) >= 8) {
        u32 choice = read_u16(&reader);
        const Field *field = &table->fields[choice >> 15 ? rules->rules[choice % rules->count].field
                                                         : choice % table->count];
        u32 index = read_u16(&reader) % field->count;
        i64 value = field->low + read_u32(&reader) % (field->high - field->low + 1);
        field_set(field, &state, index, value);
    }
    Problem problem;
    if (!states_play_on(&state, TICKS, seed, &problem)) {
        assert_fail(problem.text);
    }
    return 0;
}
