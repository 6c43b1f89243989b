#include "builder/release.h"

#include "builder/files.h"
#include "builder/tree.h"

#include <string.h>

#define RELEASES_PATH "src/game/releases.h"

// The driver is never compiled with the game, so it reads the game's headers as text.
static const char *number_defined(const char *path, const char *name) {
    const char *start = format("#define %s ", name);
    const char *at = strstr(file_read(path).text, start);
    if (!at) {
        give_up("%s does not define %s", path, name);
    }
    at += strlen(start);
    return format("%.*s", (int)strspn(at, "0123456789abcdefx"), at);
}

bool release_is_noted(void) {
    const char *row =
        format("{%s, %s},", number_defined(FINGERPRINT_HEADER, "GAME_RULES_FINGERPRINT"),
               number_defined("src/game/sim/state.h", "RULES_VERSION"));
    if (strstr(file_read(RELEASES_PATH).text, row)) {
        return true;
    }
    say(RELEASES_PATH ": error: these rules are not noted as released. To release them, add this "
                      "above the row of zeros:\n    %s\n"
                      "For a package that is no release, use: package --unreleased",
        row);
    return false;
}
