# A third mode, as small as a mode can be: the first to reach the middle of the field wins.

# write_tag_mode FOLDER
write_tag_mode() {
    mkdir -p "$1"/{rules,view,bot}

    cat >"$1/mode.h" <<'EOF'
#pragma once
#include "game/tag/rules/state.h"
#define GAME_MODE_3(MODE) MODE(Tag, tag)
EOF

    cat >"$1/tuning.h" <<'EOF'
#pragma once
#include "kit/tuning.h"
#define TAG_TUNING(RULE) RULE(step, 2, 1, 8, "pixels a tick")
DECLARE_TUNING(TagTuning, TAG_TUNING);
EOF

    cat >"$1/rules/state.h" <<'EOF'
#pragma once
#include "game/sim/events.h"
#include "game/sim/field.h"
#include "game/tag/tuning.h"

#define TAG_GOAL (FIELD_WIDTH / 2)
enum { EVENT_ARRIVAL = EVENT_FIRST_OF_MODE };

#define TAG_FIELDS(VALUE, ARRAY, RECORD, RECORDS) \
    RECORD(TagTuning, tuning)                     \
    ARRAY(i32, distances, GAME_SEATS, 0, TAG_GOAL)
DECLARE_RECORD(Tag, TAG_FIELDS);
EOF

    cat >"$1/rules/rules.c" <<'EOF'
#include "game/sim/mode.h"

static const LevelFormat level_format = {.tuning = TUNING_LIST(TagTuning), .settings = {"step"}};

static bool load(GameState *state, const Level *level, GameSetupError *error) {
    (void)state, (void)level, (void)error;
    return true;
}

static void start_round(GameState *state) {
    state->tag = (Tag){.tuning = state->tag.tuning};
}

static RoundResult update(GameState *state, const ButtonState input[GAME_MAX_SEATS]) {
    Tag *tag = &state->tag;
    for (u8 seat = 0; seat < GAME_SEATS && state->match.phase == PHASE_PLAY; seat++) {
        i32 step = input[seat].held & BUTTON_JUMP ? tag->tuning.step : 0;
        tag->distances[seat] = MIN(tag->distances[seat] + step, TAG_GOAL);
        if (tag->distances[seat] == TAG_GOAL) {
            state_add_event(state, (NewEvent){.kind = EVENT_ARRIVAL, .seat = seat});
            return (RoundResult){.round_over = true, .match_over = true, .winner = seat};
        }
    }
    return (RoundResult){0};
}

static void summarise(const GameState *state, GameSummary *summary) {
    for (u32 seat = 0; seat < GAME_SEATS; seat++) {
        summary->score[seat] = state->tag.distances[seat];
    }
}

const ModeRules tag_rules = {
    .least_seats = 2,
    .most_seats = 2,
    .level_format = &level_format,
    .plain_level = "name = Track\n",
    .load = load,
    .start_round = start_round,
    .update = update,
    .summarise = summarise,
};
EOF

    cat >"$1/bot/bot.c" <<'EOF'
#include "game/bots/bot.h"

Buttons tag_bot_play(void *memory, const BotSenses *senses) {
    (void)memory;
    return senses->seat == 0 || senses->now->tick % 2 ? BUTTON_JUMP : 0;
}
EOF

    cat >"$1/view/view.c" <<'EOF'
#include "game/view/palette.h"
#include "game/view/scenery.h"
#include "game/view/shapes.h"

static const FeedbackTable feedback = {[EVENT_ARRIVAL] = {.sound = "catch", .shake = 3}};

static Mover mover(const GameState *state, u32 index) {
    if (index >= GAME_SEATS) {
        return (Mover){0};
    }
    i32 distance = state->tag.distances[index];
    return (Mover){point_at(index ? FIELD_WIDTH - distance : distance, 200),
                   state->match.rounds_started};
}

static void draw_players(Scene *scene) {
    for (u32 seat = 0; seat < GAME_SEATS; seat++) {
        shapes_circle(&scene->canvas, scene->places[seat], 8, palette_seat(seat));
    }
}

const ModeView tag_view = {
    .music = "music_menu",
    .feedback = &feedback,
    .headroom = 20,
    .mover = mover,
    .draw_ground = scenery_draw_backdrop,
    .draw_actors = draw_players,
    .draw_players = draw_players,
};
EOF

    cat >"$1/view/menu.c" <<'EOF'
#include "game/view/menu/mode_menu.h"

const ModeMenu tag_menu = {
    .words = {.title = "Tag",
              .pitch = "Versus. Reach the middle first.",
              .second_player = "Rival",
              .rules = {"Hold jump to run.", "Let go to stop.", "Do not let go."},
              .footnote = "The first to the middle wins.",
              .move = "Nothing",
              .jump = "Run",
              .throw_name = "Nothing"},
    .draw_results = results_draw_versus,
};
EOF

    cat >"$1/golden.c" <<'EOF'
#include "game/golden.h"

static const GameVector vectors[] = {
    {.rules_version = RULES_VERSION, .seat_count = 2, .button_count = 6, .hash = 0},
};

const ModeGolden tag_golden = {vectors, COUNT_OF(vectors)};
EOF
}
