// What the menus need of the order in which the exe hands them input.
#include "engine/input/keys.h"
#include "engine/input/menu_queue.h"
#include "support/check.h"
#include "support/usual_game.h"

static void a_move_of_the_mouse_waits_for_the_presses_before_it(void) {
    Settings settings = {0};
    Devices devices = {.settings = &settings};
    MenuQueue *queue = arena_push(check_arena(), sizeof(MenuQueue));
    menu_queue_input(queue, &(InputEvent){.kind = INPUT_MOUSE_MOVE});
    menu_queue_key(queue, &devices, KEY_LEFT);
    menu_queue_key(queue, &devices, KEY_LEFT);
    menu_queue_input(queue, &(InputEvent){.kind = INPUT_MOUSE_MOVE, .x = 5, .y = 5});
    for (u32 frame = 0; frame < 4; frame++) {
        MenuInput input = menu_queue_take(queue, &(MenuContext){&devices, usual_game(), false}, 0);
        CHECK_EQUAL(input.pressed, frame < 2 ? MENU_LEFT : 0);
        CHECK_EQUAL(input.mouse_moved, frame == 2);
    }
}

static void a_window_that_opens_under_the_mouse_keeps_its_focus(void) {
    Devices devices = {0};
    MenuQueue *queue = arena_push(check_arena(), sizeof(MenuQueue));
    menu_queue_input(queue, &(InputEvent){.kind = INPUT_MOUSE_MOVE, .x = 240, .y = 200});
    CHECK(!menu_queue_take(queue, &(MenuContext){&devices, usual_game(), false}, 0).mouse_moved);
    menu_queue_input(queue, &(InputEvent){.kind = INPUT_MOUSE_MOVE, .x = 241, .y = 200});
    CHECK(menu_queue_take(queue, &(MenuContext){&devices, usual_game(), false}, 0).mouse_moved);
}

int main(void) {
    RUN(a_move_of_the_mouse_waits_for_the_presses_before_it);
    RUN(a_window_that_opens_under_the_mouse_keeps_its_focus);
    return check_finish();
}
