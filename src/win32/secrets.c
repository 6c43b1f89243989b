// Random numbers and password stretching, from Windows' own cryptography. There is no safe way to
// go on without either, so a failure is an assertion.
#include "win32/system.h"

#include <bcrypt.h>

#define KEY_SIZE 16

void platform_random_bytes(Platform *platform, void *out, u32 size) {
    (void)platform;
    NTSTATUS status = BCryptGenRandom(NULL, out, size, BCRYPT_USE_SYSTEM_PREFERRED_RNG);
    ASSERT(status == 0);
}

// BCrypt declares what it only reads without const.
static u8 *as_input(Bytes bytes) {
    union {
        const u8 *constant;
        u8 *plain;
    } pointer = {bytes.size ? bytes.data : (const u8 *)""};
    return pointer.plain;
}

void platform_derive_key(Platform *platform, Bytes password, Bytes salt, u32 rounds, u8 key[16]) {
    (void)platform;
    BCRYPT_ALG_HANDLE hmac = NULL;
    NTSTATUS status = BCryptOpenAlgorithmProvider(&hmac, BCRYPT_SHA256_ALGORITHM, NULL,
                                                  BCRYPT_ALG_HANDLE_HMAC_FLAG);
    ASSERT(status == 0);
    status = BCryptDeriveKeyPBKDF2(hmac, as_input(password), password.size, as_input(salt),
                                   salt.size, rounds, key, KEY_SIZE, 0);
    ASSERT(status == 0);
    BCryptCloseAlgorithmProvider(hmac, 0);
}
