#include "win32/guard.h"

#include "win32/platform.h"

#include <malloc.h>

#define LOOK_MILLISECONDS 250
#define RETRY_MILLISECONDS 1
#define HANDLER_STACK_SIZE KILOBYTES(64)
#define RESUMED_STATE (CONTEXT_CONTROL | CONTEXT_INTEGER | CONTEXT_FLOATING_POINT)

// An exception handler is given no context.
static Guard *volatile the_guard;

// Makes `context` the second return of RtlCaptureContext in run_guarded.
static void trip(Guard *guard, Fault fault, CONTEXT *context) {
    guard->fault = fault;
    guard->tripped = true;
    guard->turn++;
    *context = guard->resume;
    context->ContextFlags = RESUMED_STATE;
}

static LONG CALLBACK catch_fault(EXCEPTION_POINTERS *exception) {
    Guard *guard = the_guard;
    if (GetCurrentThreadId() != guard->thread_id || guard->turn % 2 == 0 ||
        !fault_is_fatal(exception->ExceptionRecord->ExceptionCode)) {
        return EXCEPTION_CONTINUE_SEARCH;
    }
    trip(guard, fault_from_exception(exception), exception->ContextRecord);
    return EXCEPTION_CONTINUE_EXECUTION;
}

// Interrupt only our own code: inside Windows the thread may hold a lock, such as the heap's.
static bool break_out(Guard *guard, u32 turn) {
    HMODULE exe = GetModuleHandleW(NULL);
    if (SuspendThread(guard->thread) == (DWORD)-1) {
        return false;
    }
    // Suspending is only a request. Reading the registers waits for it to take hold.
    CONTEXT context = {.ContextFlags = CONTEXT_CONTROL};
    bool stuck = GetThreadContext(guard->thread, &context) && guard->turn == turn;
    const void *place = (const void *)context.Rip;
    HMODULE module = stuck ? fault_module(place) : NULL;
    bool ours = module && (module == exe || library_holds(guard->libraries, module));
    if (ours) {
        trip(guard, (Fault){.code = FAULT_HANG, .place = place}, &context);
        SetThreadContext(guard->thread, &context);
    }
    ResumeThread(guard->thread);
    return ours;
}

// Counts checks, not elapsed time, so that a machine that slept is not mistaken for a hang.
static DWORD WINAPI watch(void *context) {
    const u32 patience = GUARD_PATIENCE_MILLISECONDS / LOOK_MILLISECONDS;
    Guard *guard = context;
    u32 seen = 0;
    u32 looks = 0;
    // Runs for as long as the guarded thread does.
    while (WaitForSingleObject(guard->thread,
                               looks < patience ? LOOK_MILLISECONDS : RETRY_MILLISECONDS) ==
           WAIT_TIMEOUT) {
        u32 turn = guard->turn;
        looks = turn == seen && turn % 2 == 1 && !IsDebuggerPresent() ? looks + 1 : 0;
        seen = turn;
        if (looks >= patience && !break_out(guard, turn) && looks == patience) {
            log_line(guard->log, "Game code hangs in a call to Windows. It will be stopped when it "
                                 "comes out.");
        }
    }
    return 0;
}

void guard_start(Guard *guard, const Libraries *libraries, Log *log) {
    ASSERT(!the_guard);
    the_guard = guard;
    guard->libraries = libraries;
    guard->log = log;
    guard->thread_id = GetCurrentThreadId();
    guard->thread =
        OpenThread(SYNCHRONIZE | THREAD_SUSPEND_RESUME | THREAD_GET_CONTEXT | THREAD_SET_CONTEXT,
                   FALSE, guard->thread_id);
    ULONG reserve = HANDLER_STACK_SIZE;
    SetThreadStackGuarantee(&reserve);
    _resetstkoflw(); // Wine heeds the guarantee only once the guard page has been laid again
    AddVectoredExceptionHandler(TRUE, catch_fault);
    CloseHandle(system_thread(watch, guard));
}

// The compiler does not know that the capture returns twice, so this frame holds nothing that the
// second return needs.
static __declspec(noinline) void run_guarded(void (*call)(void *), void *context) {
    RtlCaptureContext(&the_guard->resume);
    if (!the_guard->tripped) {
        the_guard->turn++;
        call(context);
        the_guard->turn++;
    }
}

bool platform_guard(Platform *platform, void (*call)(void *), void *context, Problem *problem) {
    Guard *guard = &platform->guard;
    ASSERT(guard->turn % 2 == 0);
    run_guarded(call, context);
    if (!guard->tripped) {
        return true;
    }
    guard->tripped = false;
    if (guard->fault.code == EXCEPTION_STACK_OVERFLOW) {
        _resetstkoflw();
    }
    problem->code = PROBLEM_CRASHED;
    fault_describe(&guard->fault, problem->text, sizeof(problem->text));
    return false;
}
