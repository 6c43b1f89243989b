// Numbers from the environment, with which a long run asks for more seeds.
#ifndef TESTS_SUPPORT_ENVIRONMENT_H
#define TESTS_SUPPORT_ENVIRONMENT_H

#include "base/span.h"

#include <stdlib.h>

static inline u32 environment_number(const char *name, u32 usual) {
    const char *text = getenv(name); // NOLINT(concurrency-mt-unsafe)
    i64 number = usual;
    return text && span_to_integer(span_of(text), 0, INT32_MAX, &number) ? (u32)number : usual;
}

#endif
