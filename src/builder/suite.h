// Finds, builds and runs what is under tests/.
#ifndef BUILDER_SUITE_H
#define BUILDER_SUITE_H

#include "builder/toolchain.h"

// Each of `names` is a test's (wav, wav_test) or a folder's (unit). None means all but
// tests/toolchain.
// With `on_windows`, unit tests run as Windows programs on Linux too.
bool suite_test(Words names, Profile windows_profile, bool on_windows);

bool suite_bench(Words names, Profile windows_profile, bool on_windows);
bool suite_fuzz(const char *name, u32 seconds);

#endif
