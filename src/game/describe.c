#include "game/describe.h"

#include "base/text.h"
#include "game/golden.h"
#include "game/sim/mode.h"
#include "game/view/menu/mode_menu.h"
#include "game/view/scene.h"

// assert_fail takes only a literal, so the messages are put together by the preprocessor.
#define NEED(piece, member) need((piece).member != 0, ASSERT_PREFIX #piece " has no " #member)
// clang-format off
#define NEED_RULES(it)                                                                             \
    NEED(it, least_seats); NEED(it, most_seats); NEED(it, level_format); NEED(it, plain_level);    \
    NEED(it, load); NEED(it, start_round); NEED(it, update); NEED(it, summarise)
#define NEED_VIEW(it)                                                                              \
    NEED(it, music); NEED(it, feedback); NEED(it, mover); NEED(it, draw_ground);                   \
    NEED(it, draw_actors); NEED(it, draw_players)
#define NEED_MENU(it)                                                                              \
    NEED(it, words.title); NEED(it, words.pitch); NEED(it, words.second_player);                   \
    NEED(it, words.rules[0]); NEED(it, words.rules[1]); NEED(it, words.rules[2]);                  \
    NEED(it, words.footnote); NEED(it, words.move); NEED(it, words.jump);                          \
    NEED(it, words.throw_name); NEED(it, draw_results)
// clang-format on

static void need(bool is_there, const char *complaint) {
    if (!is_there) {
        assert_fail(complaint);
    }
}

static void add_mode(GameDescription *description, const char *name, const ModeRules *rules,
                     const ModeGolden *golden) {
    u32 mode = description->mode_count++;
    TEXT_COPY(description->mode_names[mode], name);
    description->seats[mode] = (SeatRange){rules->least_seats, rules->most_seats};
    VectorTable *table = description->vectors;
    ASSERT(table->count + golden->count <= GAME_MAX_VECTORS);
    for (u32 i = 0; i < golden->count; i++) {
        table->vectors[table->count] = golden->vectors[i];
        table->vectors[table->count++].mode = mode;
    }
}

#define ADD_MODE(Record, name)                                                             \
    _Static_assert(sizeof(#name) <= GAME_MODE_NAME_CAPACITY, #name " is too long a name"); \
    NEED_RULES(name##_rules);                                                              \
    NEED_VIEW(name##_view);                                                                \
    NEED_MENU(name##_menu);                                                                \
    need(name##_rules.most_seats <= GAME_MAX_SEATS,                                        \
         ASSERT_PREFIX #name " has more seats than the state");                            \
    add_mode(description, #name, &name##_rules, &name##_golden);

void describe_modes(GameDescription *description) {
    description->mode_count = 0;
    description->vectors->count = 0;
    GAME_MODES(ADD_MODE)
}
