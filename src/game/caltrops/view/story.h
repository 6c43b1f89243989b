// The figures and awards of a match of Caltrops.
#ifndef GAME_CALTROPS_VIEW_STORY_H
#define GAME_CALTROPS_VIEW_STORY_H

#include "game/sim/state.h"
#include "game/view/menu/story.h"

void caltrops_tell_story(const GameState *state, Story *story);

#endif
