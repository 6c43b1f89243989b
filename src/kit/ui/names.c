#include "kit/ui/names.h"

#include "base/text.h"

ShownName names_show(const char *name, u32 seat) {
    ShownName shown;
    text_clean(shown.text, sizeof(shown.text), name);
    if (!shown.text[0]) {
        TEXT_FORMAT(shown.text, "Player %u", seat + 1);
    }
    return shown;
}
