// One hash a mode for each version of the rules. Every compiler, system and optimisation level must
// arrive at them, or players on two builds would desync. This file reads no asset and uses no bot.
#include "engine/timeline/golden.h"
#include "game/releases.h"
#include "game/sim/sim.h"
#include "support/check.h"

#include <stdio.h>
#include <string.h>

static const GameVector vectors[] = {
    {0, 1, GAME_SEATS, BUTTON_COUNT, 0x7a038fac87f3aef9,
     "sudden_death = 5\n"
     "####....######........###...##\n"
     "..............................\n"
     "..............................\n"
     ".....---..........#...........\n"
     "..................#....---....\n"
     "..............................\n"
     "--.........----...............\n"
     "..............................\n"
     "........1.............2.......\n"
     ".....#####..~~~~~...-----.....\n"
     "..............................\n"
     "............................##\n"
     "...---......###...............\n"
     "..................~~~.........\n"
     "~~~...........................\n"
     "####....######........###...##\n"},
    {1, 1, GAME_SEATS, BUTTON_COUNT, 0x9fdba3a88ae6f2ed,
     "walls = 2\ndoor = 64\nquick_pace = 2\nbank_every = 2\nbumpers = 2\n"},
};

static u64 play(u32 version, ModeId mode) {
    static FieldTable table;
    sim_describe(&table);
    GameState state = {0};
    GameSetupError error = {0};
    GameSetup setup = {.mode = mode,
                       .seed = GOLDEN_SEED,
                       .seat_count = GAME_SEATS,
                       .level = (const u8 *)vectors[mode].level,
                       .level_size = (u32)strlen(vectors[mode].level)};
    CHECK(sim_init(&state, &setup, &error));
    state.rules_version = (u16)version;

    GoldenRun run = golden_start(&vectors[mode]);
    while (golden_press(&run)) {
        sim_update(&state, run.buttons);
        golden_observe(&run, &table, NULL, &state);
    }
    CHECK(state.match.rounds_started > 10);
    return run.hash;
}

static void every_version_of_every_mode_plays_to_its_golden_hash(void) {
    for (u32 version = 1; version <= RULES_VERSION; version++) {
        for (u32 mode = 0; mode < MODE_COUNT; mode++) {
            REQUIRE(mode < COUNT_OF(vectors) && vectors[mode].rules_version == version);
            u64 hash = play(version, (ModeId)mode);
            printf("%s, rules version %u: 0x%08x%08x\n", sim_mode_name((ModeId)mode), version,
                   (u32)(hash >> 32), (u32)hash);
            check_context("%s", version <= releases_newest_rules()
                                    ? "released rules have changed: give the change a new version"
                                    : "if the change is meant, put the new hash in its vector");
            CHECK(hash == vectors[mode].hash);
        }
    }
}

int main(void) {
    RUN(every_version_of_every_mode_plays_to_its_golden_hash);
    return check_finish();
}
