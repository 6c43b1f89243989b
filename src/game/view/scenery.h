// What lies behind a level: the layers of its backdrop, lanterns and drifting flakes.
#ifndef GAME_VIEW_SCENERY_H
#define GAME_VIEW_SCENERY_H

#include "game/view/scene.h"

void scenery_draw_backdrop(Scene *scene);

// Petals, leaves, fireflies, snow or sparks, as the theme has them.
void scenery_draw_flakes(Scene *scene);

// The flickering light of a lantern.
void scenery_draw_light(Scene *scene, Point place);

#endif
