// No bot runs a trial, which would give its answer away. This one only starts the clock, so that
// the course and its ghost move in the list's preview.
#include "game/bots/bot.h"
#include "game/trials/rules/trial.h"

Buttons trials_bot_play(void *memory, const BotSenses *senses) {
    const Trials *trials = &senses->now->trials;
    (void)memory;
    if (trials->ticks_after > TRIAL_GIVE_UP_TICKS) {
        return TRIAL_RESTART_BUTTONS;
    }
    return trials->stage == TRIAL_READY && senses->now->tick % 2 ? BUTTON_UP : 0;
}
