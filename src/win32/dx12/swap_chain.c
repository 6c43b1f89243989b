#include "win32/dx12/swap_chain.h"

#include "win32/dx12/pipelines.h"

static bool system_can_tear(IDXGIFactory4 *factory) {
    IDXGIFactory5 *newer = NULL;
    BOOL allowed = FALSE;
    bool known =
        SUCCEEDED(IDXGIFactory4_QueryInterface(factory, &IID_IDXGIFactory5, (void **)&newer)) &&
        SUCCEEDED(IDXGIFactory5_CheckFeatureSupport(newer, DXGI_FEATURE_PRESENT_ALLOW_TEARING,
                                                    &allowed, sizeof(allowed)));
    system_release(newer);
    return known && allowed;
}

static UINT flags_of(const SwapChain *swap) {
    return (UINT)DXGI_SWAP_CHAIN_FLAG_FRAME_LATENCY_WAITABLE_OBJECT |
           (swap->can_tear ? (UINT)DXGI_SWAP_CHAIN_FLAG_ALLOW_TEARING : 0);
}

static bool take_buffers(SwapChain *swap, Gpu *gpu) {
    for (u32 i = 0; i < SWAP_BUFFER_COUNT; i++) {
        if (!gpu_check(gpu,
                       IDXGISwapChain3_GetBuffer(swap->chain, i, &IID_ID3D12Resource,
                                                 (void **)&swap->buffers[i]),
                       "get the window's buffers")) {
            return false;
        }
        ID3D12Device_CreateRenderTargetView(gpu->device, swap->buffers[i], NULL,
                                            gpu_descriptor(&swap->views, i));
    }
    return true;
}

static void release_buffers(SwapChain *swap) {
    for (u32 i = 0; i < SWAP_BUFFER_COUNT; i++) {
        system_release(swap->buffers[i]);
        swap->buffers[i] = NULL;
    }
}

bool swap_chain_create(SwapChain *swap, Gpu *gpu, HWND window) {
    RECT client = {0};
    GetClientRect(window, &client);
    *swap = (SwapChain){.width = (u32)MAX(client.right, SCREEN_LEAST_WIDTH),
                        .height = (u32)MAX(client.bottom, SCREEN_LEAST_HEIGHT),
                        .can_tear = system_can_tear(gpu->factory)};
    DXGI_SWAP_CHAIN_DESC1 shape = {.Width = swap->width,
                                   .Height = swap->height,
                                   .Format = TARGET_FORMAT,
                                   .SampleDesc = {.Count = 1},
                                   .BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT,
                                   .BufferCount = SWAP_BUFFER_COUNT,
                                   .Scaling = DXGI_SCALING_STRETCH,
                                   .SwapEffect = DXGI_SWAP_EFFECT_FLIP_DISCARD,
                                   .Flags = flags_of(swap)};
    IDXGISwapChain1 *older = NULL;
    HRESULT result = IDXGIFactory4_CreateSwapChainForHwnd(gpu->factory, (IUnknown *)gpu->queue,
                                                          window, &shape, NULL, NULL, &older);
    if (SUCCEEDED(result)) {
        result = IDXGISwapChain1_QueryInterface(older, &IID_IDXGISwapChain3, (void **)&swap->chain);
    }
    system_release(older);
    if (!gpu_check(gpu, result, "draw in the window")) {
        return false;
    }
    // Otherwise DXGI answers Alt+Enter with exclusive full screen.
    IDXGIFactory4_MakeWindowAssociation(gpu->factory, window,
                                        DXGI_MWA_NO_ALT_ENTER | DXGI_MWA_NO_WINDOW_CHANGES);
    IDXGISwapChain3_SetMaximumFrameLatency(swap->chain, 1);
    swap->frame_latency = IDXGISwapChain3_GetFrameLatencyWaitableObject(swap->chain);
    return gpu_create_descriptors(gpu, &swap->views, D3D12_DESCRIPTOR_HEAP_TYPE_RTV,
                                  SWAP_BUFFER_COUNT) &&
           take_buffers(swap, gpu);
}

void swap_chain_destroy(SwapChain *swap) {
    release_buffers(swap);
    system_release(swap->views.heap);
    system_release(swap->chain);
    system_close(swap->frame_latency);
    *swap = (SwapChain){0};
}

bool swap_chain_resize(SwapChain *swap, Gpu *gpu, u32 width, u32 height) {
    if (width == swap->width && height == swap->height) {
        return true;
    }
    if (!gpu_drain(gpu)) {
        return false;
    }
    release_buffers(swap);
    swap->width = width;
    swap->height = height;
    return gpu_check(gpu,
                     IDXGISwapChain3_ResizeBuffers(swap->chain, SWAP_BUFFER_COUNT, width, height,
                                                   TARGET_FORMAT, flags_of(swap)),
                     "resize the window's buffers") &&
           take_buffers(swap, gpu);
}

bool swap_chain_present(SwapChain *swap, Gpu *gpu, bool tear) {
    HRESULT result = tear && swap->can_tear
                         ? IDXGISwapChain3_Present(swap->chain, 0, DXGI_PRESENT_ALLOW_TEARING)
                         : IDXGISwapChain3_Present(swap->chain, 1, 0);
    return gpu_check(gpu, result, "show a frame");
}
