#include "engine/input/keys.h"

#include "api/settings.h"
#include "base/text.h"

// Runs of consecutive scan codes.
static const struct {
    u32 first;
    const char *names;
} RUNS[] = {
    {0x00, "None Escape 1 2 3 4 5 6 7 8 9 0 Minus Equals Backspace Tab Q W E R T Y U I O P "
           "LeftBracket RightBracket Enter LeftCtrl A S D F G H J K L Semicolon Quote Backquote "
           "LeftShift Backslash Z X C V B N M Comma FullStop Slash RightShift KeypadStar LeftAlt "
           "Space CapsLock"},
    {0x47, "Keypad7 Keypad8 Keypad9 KeypadMinus Keypad4 Keypad5 Keypad6 KeypadPlus Keypad1 "
           "Keypad2 Keypad3 Keypad0 KeypadDot"},
    {KEY_KEYPAD_ENTER, "KeypadEnter RightCtrl"},
    {KEY_RIGHT_ALT, "RightAlt"},
    {KEY_HOME, "Home Up PageUp"},
    {KEY_LEFT, "Left"},
    {KEY_RIGHT, "Right"},
    {KEY_END, "End Down PageDown Insert Delete"},
};

KeyText key_text(u32 key) {
    KeyText out;
    TEXT_FORMAT(out.text, "#%u", key);
    for (u32 i = 0; i < COUNT_OF(RUNS); i++) {
        Span rest = span_of(RUNS[i].names);
        for (u32 code = RUNS[i].first; rest.length > 0; code++) {
            Span name = span_take(&rest, ' ');
            if (code == key) {
                span_copy(out.text, sizeof(out.text), name);
            }
        }
    }
    return out;
}

bool key_parse(Span text, u16 *key) {
    i64 number = 0;
    if (text.length > 1 && text.text[0] == '#' &&
        span_to_integer((Span){text.text + 1, text.length - 1}, 0, KEY_COUNT - 1, &number)) {
        *key = (u16)number;
        return true;
    }
    for (u32 i = 0; i < COUNT_OF(RUNS); i++) {
        Span rest = span_of(RUNS[i].names);
        for (u32 code = RUNS[i].first; rest.length > 0; code++) {
            char name[sizeof(KeyText)];
            span_copy(name, sizeof(name), span_take(&rest, ' '));
            if (span_is(text, name)) {
                *key = (u16)code;
                return true;
            }
        }
    }
    return false;
}
