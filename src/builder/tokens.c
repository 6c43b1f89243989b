#include "builder/tokens.h"

#include "builder/words.h"

#include <ctype.h>
#include <string.h>

static const char *after_quoted(const char *at) {
    char quote = *at++;
    while (*at && *at != quote && *at != '\n') {
        at += at[0] == '\\' && at[1] ? 2 : 1;
    }
    return *at ? at + 1 : at;
}

static const char *skip_to_token(const char *at) {
    for (;;) {
        if (isspace((u8)*at)) {
            at++;
        } else if (*at == '"' || *at == '\'') {
            at = after_quoted(at);
        } else if (starts_with(at, "//")) {
            at += strcspn(at, "\n");
        } else if (starts_with(at, "/*")) {
            const char *end = strstr(at + 2, "*/");
            at = end ? end + 2 : at + strlen(at);
        } else {
            return at;
        }
    }
}

Span token_next(const char **at) {
    const char *start = skip_to_token(*at);
    const char *end = start;
    bool is_number = isdigit((u8)start[start[0] == '.']);
    while (isalnum((u8)*end) || *end == '_' || (is_number && *end == '.')) {
        end++;
    }
    *at = end == start && *end ? end + 1 : end;
    return (Span){start, (u32)(*at - start)};
}

bool token_is(Span token, const char *word) {
    return strncmp(token.text, word, token.length) == 0 && word[token.length] == 0;
}

bool token_is_name(Span token) {
    return isalpha((u8)token.text[0]) || token.text[0] == '_';
}

u32 token_line(Span token, const char *text) {
    u32 line = 1;
    for (const char *at = text; at < token.text; at++) {
        line += *at == '\n';
    }
    return line;
}
