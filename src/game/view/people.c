#include "game/view/people.h"

#include "base/text.h"

#include <string.h>

ShownName people_name(const Shell *shell, u32 seats, u32 seat) {
    ShownName name = names_show(shell->names[seat], seat);
    for (u32 other = 0; other < seats && seats > 2; other++) {
        ShownName others = names_show(shell->names[other], other);
        if (other != seat && strcmp(name.text, others.text) == 0) {
            TEXT_APPEND(name.text, " %u", seat + 1);
            break;
        }
    }
    return name;
}
