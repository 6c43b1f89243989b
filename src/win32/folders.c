#include "win32/folders.h"

#include "base/text.h"
#include "win32/files.h"

#include <shlobj.h>

#define ENGINE_FOLDER_NAME "Retcon"

static bool find_exe(Folders *folders, char folder[PATH_CAPACITY]) {
    wchar_t wide[PATH_CAPACITY];
    DWORD length = GetModuleFileNameW(NULL, wide, PATH_CAPACITY);
    return length > 0 && length < PATH_CAPACITY &&
           system_narrow(folders->exe, PATH_CAPACITY, wide) &&
           text_copy(folder, PATH_CAPACITY, folders->exe) && files_go_up(folder);
}

static bool find_assets(Folders *folders, const char *exe_folder) {
    char folder[PATH_CAPACITY];
    TEXT_COPY(folder, exe_folder);
    do {
        if (TEXT_FORMAT(folders->assets, "%s\\assets", folder) &&
            files_is_folder(folders->assets)) {
            return true;
        }
    } while (files_go_up(folder));
    return TEXT_FORMAT(folders->assets, "%s\\assets", exe_folder);
}

static bool find_temporary(Folders *folders) {
    wchar_t wide[MAX_PATH + 2] = L"";
    char root[PATH_CAPACITY];
    GetTempPathW(COUNT_OF(wide), wide);
    return system_narrow(root, sizeof(root), wide) &&
           TEXT_FORMAT(folders->temporary, "%s" ENGINE_FOLDER_NAME, root);
}

static bool find_data(Folders *folders, const char *name) {
    wchar_t wide[MAX_PATH];
    char root[PATH_CAPACITY];
    if (SHGetFolderPathW(NULL, CSIDL_APPDATA, NULL, SHGFP_TYPE_CURRENT, wide) != S_OK) {
        return TEXT_COPY(folders->data, folders->temporary);
    }
    return system_narrow(root, sizeof(root), wide) &&
           TEXT_FORMAT(folders->data, "%s\\%s", root, name);
}

static bool refuse_long_path(Problem *problem) {
    return problem_set(problem, PROBLEM_TOO_BIG,
                       "The path of the exe, --game, --assets or --data-dir is over %d bytes long.",
                       PATH_CAPACITY - 1);
}

bool folders_name_data(Folders *folders, const Options *options, const char *name,
                       Problem *problem) {
    return (options->data_folder ? TEXT_COPY(folders->data, options->data_folder)
                                 : find_data(folders, name)) ||
           refuse_long_path(problem);
}

bool folders_find(Folders *folders, const Options *options, Problem *problem) {
    char exe_folder[PATH_CAPACITY];
    bool fits = find_exe(folders, exe_folder) && find_temporary(folders) &&
                (options->asset_folder ? TEXT_COPY(folders->assets, options->asset_folder)
                                       : find_assets(folders, exe_folder)) &&
                (options->game ? TEXT_COPY(folders->game, options->game)
                               : TEXT_FORMAT(folders->game, "%s\\game.dll", exe_folder));
    if (!fits) {
        return refuse_long_path(problem);
    }
    return folders_name_data(folders, options, ENGINE_FOLDER_NAME, problem) &&
           (!options->asset_folder || files_is_folder(folders->assets) ||
            problem_set(problem, PROBLEM_MISSING, "--assets %s: there is no such folder.",
                        folders->assets));
}
