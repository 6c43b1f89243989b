// What a game tells the menus about itself. It is passed in each frame and never kept.
#ifndef KIT_MENU_CONFIG_H
#define KIT_MENU_CONFIG_H

#include "api/game.h"
#include "kit/ui/ui.h"

typedef struct Menus Menus;
typedef void ScreenCall(Menus *menus, Ui *ui);

typedef enum MenuScreen {
    SCREEN_TITLE,
    SCREEN_LOCAL,
    SCREEN_HOST,
    SCREEN_JOIN,
    SCREEN_REPLAYS,
    SCREEN_OPTIONS,
    SCREEN_CONTROLS,
    SCREEN_HOSTING,
    SCREEN_JOINING,
    SCREEN_LOBBY,
    SCREEN_PLAY, // no menu at all
    SCREEN_OPENING_CARD,
    SCREEN_CARD, // how to play
    SCREEN_PAUSE,
    SCREEN_RESULTS,
    SCREEN_NOTICE,
    SCREEN_COUNT,
} MenuScreen;

typedef struct MenuMode {
    const char *title;
    const char *pitch;        // a sentence; may be null
    const char *other_player; // what the other seat is to the first; "Rival" by default
    SeatRange seats;          // two by default
} MenuMode;

// Two buttons that a player may put on one key, and what the controls screen says of that.
typedef struct SharedKey {
    u32 first, second; // their bits
    const char *tip;   // on the second one's row; null where no buttons may share
    const char *done;
    const char *refused; // to a swap with a third button, while these two share
} SharedKey;

typedef struct MenuConfig {
    const char *title;
    i32 width, height;  // of the screen
    const UiSkin *skin; // by default the plain one
    bool has_levels;
    const char *shake_help; // null for a game that has no screen shake

    u32 mode_count;
    MenuMode modes[GAME_MAX_MODES];
    u32 button_count;
    const char *button_labels[GAME_MAX_BUTTONS];
    Buttons rematch_button; // the rules start a rematch when every seat has pressed it
    SharedKey shared_key;

    // SCREEN_PLAY, SCREEN_OPENING_CARD or SCREEN_RESULTS, from the frame's states.
    MenuScreen (*screen_of_match)(const Menus *menus, const GameFrame *frame);
    ScreenCall *card;
    ScreenCall *results;
    ScreenCall *opening_card; // these three may be null
    ScreenCall *over_play;    // drawn while no menu is up
    ScreenCall *logo;         // in place of the title's text
    const void *context;      // for the game's own screens
} MenuConfig;

#endif
