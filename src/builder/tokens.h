// Just enough of C's lexer for the driver's checks: names and numbers, without comments or strings.
#ifndef BUILDER_TOKENS_H
#define BUILDER_TOKENS_H

#include "base/span.h"

// Takes a name, a number or one other character off `*at`, which ends with a terminator. The token
// is empty at the end.
Span token_next(const char **at);

bool token_is(Span token, const char *word);
bool token_is_name(Span token);

// The line of `text`, from 1, on which one of its tokens stands.
u32 token_line(Span token, const char *text);

#endif
