// The window's buffers: flip model, with at most one frame waiting to be shown.
#ifndef WIN32_DX12_SWAP_CHAIN_H
#define WIN32_DX12_SWAP_CHAIN_H

#include "win32/dx12/gpu.h"

#define SWAP_BUFFER_COUNT 2

typedef struct SwapChain {
    IDXGISwapChain3 *chain;
    HANDLE frame_latency; // a semaphore that Windows signals when it can take a frame at once
    ID3D12Resource *buffers[SWAP_BUFFER_COUNT];
    Descriptors views;
    u32 width;
    u32 height;
    bool can_tear;
} SwapChain;

// Destroy it even after a failure, and only when the queue is empty.
bool swap_chain_create(SwapChain *swap, Gpu *gpu, HWND window);
void swap_chain_destroy(SwapChain *swap);

// Does nothing when the size is the same. Neither side is zero.
bool swap_chain_resize(SwapChain *swap, Gpu *gpu, u32 width, u32 height);

// With `tear`, and where the system can, the frame is shown without waiting for the next refresh.
bool swap_chain_present(SwapChain *swap, Gpu *gpu, bool tear);

#endif
