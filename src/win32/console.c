#include "win32/console.h"

#include "win32/files.h"

#include <string.h>
#include <wchar.h>

#define TEXT_LIMIT 8192
#define DIALOG_MILLISECONDS 60000

static HANDLE inherited(DWORD which) {
    HANDLE stream = GetStdHandle(which);
    bool open =
        stream && stream != INVALID_HANDLE_VALUE && GetFileType(stream) != FILE_TYPE_UNKNOWN;
    return open ? stream : NULL;
}

Console console_open(void) {
    Console console = {inherited(STD_OUTPUT_HANDLE), inherited(STD_ERROR_HANDLE), "Retcon"};
    // Attach even when both streams are redirected, since Ctrl+C reaches only attached processes.
    // ERROR_ACCESS_DENIED means that this one is attached already.
    bool attached = AttachConsole(ATTACH_PARENT_PROCESS) || GetLastError() == ERROR_ACCESS_DENIED;
    if (attached && !(console.output && console.error)) {
        HANDLE screen =
            CreateFileW(L"CONOUT$", GENERIC_READ | GENERIC_WRITE,
                        FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL);
        if (screen != INVALID_HANDLE_VALUE) {
            console.output = console.output ? console.output : screen;
            console.error = console.error ? console.error : screen;
        }
    }
    return console;
}

static void write_to(HANDLE stream, const char *text) {
    DWORD mode;
    if (GetConsoleMode(stream, &mode)) {
        wchar_t wide[TEXT_LIMIT];
        DWORD written;
        system_widen(wide, TEXT_LIMIT, text);
        WriteConsoleW(stream, wide, (DWORD)wcslen(wide), &written, NULL);
    } else {
        files_write_all(stream, (Bytes){(const u8 *)text, (u32)strlen(text)});
    }
}

void console_write_line(HANDLE stream, const char *text) {
    size_t length = strlen(text);
    if (stream) {
        write_to(stream, text);
        write_to(stream, length > 0 && text[length - 1] == '\n' ? "" : "\n");
    }
}

typedef struct Dialog {
    wchar_t text[TEXT_LIMIT];
    wchar_t title[GAME_TITLE_CAPACITY];
    UINT icon;
} Dialog;

static DWORD WINAPI show_dialog(void *context) {
    const Dialog *dialog = context;
    MessageBoxW(NULL, dialog->text, dialog->title, MB_OK | MB_SETFOREGROUND | dialog->icon);
    return 0;
}

// The dialog has a thread of its own, so that one that nobody answers can be left behind.
void console_announce(const Console *console, const char *text, bool failure, bool may_ask) {
    static Dialog dialog;
    console_write_line(failure ? console->error : console->output, text);
    if (may_ask && !console->output && !console->error) {
        system_widen(dialog.text, TEXT_LIMIT, text);
        system_widen(dialog.title, COUNT_OF(dialog.title), console->title);
        dialog.icon = failure ? MB_ICONERROR : MB_ICONINFORMATION;
        HANDLE thread = system_thread(show_dialog, &dialog);
        WaitForSingleObject(thread, DIALOG_MILLISECONDS);
        CloseHandle(thread);
    }
}
