// The bot for Caltrops. While it carries out one plan it tries a few random others, a plan or two a
// tick, and then changes to the best. A weaker one thinks of fewer, aims worse, hesitates and
// overlooks things.
#include "base/random.h"
#include "game/caltrops/bot/plan.h"
#include "game/caltrops/rules/ninja.h"

#define CHANGE_OF_MIND_COST 12 // points; keeps a bot from dithering
#define SHORTEST_MOOD_TICKS 50
#define LONGEST_MOOD_TICKS 130

typedef struct CaltropsBot {
    Plan plan;
    i32 plan_tick;
    Forecast forecast; // from when the next plan will start
    Plan next_plan;
    i32 next_score;
    Mood mood;
    i32 mood_ticks_left;
    u32 expected_tick; // any other means a new round or a jump in time
} CaltropsBot;
_Static_assert(sizeof(CaltropsBot) <= MODE_BOT_CAPACITY, "the bot has outgrown its memory");

typedef struct Skill {
    i32 thinking_ticks; // between changes of plan
    i32 ideas_a_tick;
    i32 aim_error; // pixels, at most
    i32 caution;   // see Mood
    u32 roaming_percent;
    u32 hesitating_percent;
    u32 overlooking_percent; // of the stars
} Skill;

static const Skill skills[STRENGTH_COUNT] = {
    [STRENGTH_EASY] = {.thinking_ticks = 14,
                       .ideas_a_tick = 1,
                       .aim_error = 64,
                       .caution = 6,
                       .roaming_percent = 70,
                       .hesitating_percent = 60,
                       .overlooking_percent = 20},
    [STRENGTH_NORMAL] = {.thinking_ticks = 7,
                         .ideas_a_tick = 1,
                         .aim_error = 30,
                         .caution = 25,
                         .roaming_percent = 45,
                         .hesitating_percent = 10,
                         .overlooking_percent = 3},
    [STRENGTH_HARD] = {.thinking_ticks = 4,
                       .ideas_a_tick = 2,
                       .aim_error = 10,
                       .caution = 45,
                       .roaming_percent = 30},
};

static Mood choose_mood(const Skill *skill, u32 *random) {
    Mood mood = {.caution = skill->caution};
    mood.roams = random_chance(random, skill->roaming_percent, 100);
    mood.hesitates = random_chance(random, skill->hesitating_percent, 100);
    mood.goal.x = random_between(random, 0, FIELD_WIDTH);
    mood.goal.y = random_between(random, 0, FIELD_HEIGHT * 2 / 3);
    mood.aim_error = random_between(random, -skill->aim_error, skill->aim_error);
    for (u32 i = 0; i < CALTROPS_MAX_STARS; i++) {
        mood.overlooked |= (u32)random_chance(random, skill->overlooking_percent, 100) << i;
    }
    return mood;
}

// Works out where the present plan will have left the bot when the next one starts.
static void look_ahead(CaltropsBot *bot, const BotSenses *senses, const Skill *skill) {
    Forecast *forecast = &bot->forecast;
    const Caltrops *field = &senses->now->caltrops;
    forecast->self = field->ninjas[senses->seat];
    forecast->held = senses->now->held[senses->seat];
    for (i32 tick = 0; tick < skill->thinking_ticks; tick++) {
        ButtonState input = button_state_from(forecast->held, plan_buttons(&bot->plan, tick));
        forecast->held = input.held;
        ninja_step(&forecast->self, field, input);
    }
    forecast_make(forecast, senses, skill->thinking_ticks, bot->mood.overlooked);
    bot->next_plan = plan_after(bot->plan, skill->thinking_ticks);
    bot->next_score =
        plan_score(&bot->next_plan, forecast, &bot->mood, field) + CHANGE_OF_MIND_COST;
}

static void try_ideas(CaltropsBot *bot, const BotSenses *senses, const Skill *skill) {
    for (i32 i = 0; i < skill->ideas_a_tick; i++) {
        Plan idea = plan_invent(&bot->next_plan, senses->random);
        i32 score = plan_score(&idea, &bot->forecast, &bot->mood, &senses->now->caltrops);
        if (score > bot->next_score) {
            bot->next_plan = idea;
            bot->next_score = score;
        }
    }
}

Buttons caltrops_bot_play(void *memory, const BotSenses *senses) {
    CaltropsBot *bot = memory;
    const Skill *skill = &skills[senses->strength];
    if (senses->now->tick != bot->expected_tick) {
        *bot = (CaltropsBot){0};
    }
    bot->expected_tick = senses->now->tick + 1;
    if (bot->plan_tick >= skill->thinking_ticks) {
        bot->plan = bot->next_plan;
        bot->plan_tick = 0;
    }
    if (--bot->mood_ticks_left <= 0 && bot->plan_tick == 0) {
        bot->mood = choose_mood(skill, senses->random);
        bot->mood_ticks_left =
            random_between(senses->random, SHORTEST_MOOD_TICKS, LONGEST_MOOD_TICKS);
    }
    if (bot->plan_tick == 0) {
        look_ahead(bot, senses, skill);
    } else {
        try_ideas(bot, senses, skill);
    }
    return plan_buttons(&bot->plan, bot->plan_tick++);
}
