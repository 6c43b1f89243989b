// The best score on each level of a mode with runs, kept in the player's folder as lines of "score
// level".
#ifndef GAME_VIEW_BEST_SCORE_H
#define GAME_VIEW_BEST_SCORE_H

#include "api/view.h"

#define BEST_SCORE_MOST 999999
#define BEST_SCORE_MOST_LINES 100 // past this, the line that was written longest ago goes

typedef struct BestScore {
    char level[GAME_LEVEL_NAME_CAPACITY];
    u32 mode;
    i32 score;   // the run on screen included
    bool is_new; // that run set it
    bool is_loaded;
    bool is_unsaved;
} BestScore;

// Once a frame. Only a confirmed score counts, in a run that a person at this machine plays.
void best_score_update(BestScore *best, const GameFrame *frame);

#endif
