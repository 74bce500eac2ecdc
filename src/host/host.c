#include "host/host.h"

#include <stdlib.h>

#include "host/files/disk.h"
#include "host/files/names.h"
#include "host/game.h"
#include "host/interrupt.h"
#include "host/model/importer.h"
#include "host/prompt/prompt.h"
#include "host/prompt/terminal.h"
#include "host/report.h"

/* A slip such as `--wav main.lua` must not cost a file. */
static bool may_write(const char *path, const char *extension, const char *mark) {
    if (!path || TY_HAS_EXTENSION(path, extension) || !ty_disk_holds_other_than(path, mark)) return true;
    return ty_report_failure("cannot write '%s': it is not a .%s file, and would be lost", path, extension);
}

/* False, once reported, when the command line names something that will not do. */
static bool open_host(ty_host *host) {
    const ty_options *options = host->options;
    host->has_prompt = options->interactive || (!options->game && options->code.count == 0);
    if (!may_write(options->screenshot, "png", "\x89PNG") || !may_write(options->wav, "wav", "RIFF"))
        return false;
    if (!ty_game_files_open(&host->files, options->game)) return false;
    ty_reload_open(host);
    if (host->has_prompt) ty_terminal_open();
    if (!ty_replays_open(host)) return false;

    host->display = host->devices.display = ty_display_create(options->headless);
    if (!host->display) return ty_report_failure("there is not enough memory");

    host->sound = ty_sound_system_open(
        &(ty_sound_options){options->headless, options->replay || options->record, options->wav});
    if (!host->sound) return false;

    host->services.files = &host->files.service;
    host->services.gfx = ty_display_service(host->display);
    host->services.model = &ty_model_importer;
    host->services.sound = ty_sound_system_service(host->sound);
    host->storage.folder = options->save_dir;
    host->services.storage = &host->storage;
    host->services.input = &host->input;
    return ty_mods_open(host);
}

static void fail_on_exit(ty_host *host) {
    if (host->status == TY_EXIT_OK) host->status = TY_EXIT_ERROR;
}

/* The files that options asked for. They are written after an error too. */
static void write_results(ty_host *host) {
    const char *screenshot = host->options->screenshot;
    if (screenshot && !ty_display_screenshot(host->display, screenshot)) {
        ty_report("%s", ty_display_error(host->display));
        fail_on_exit(host);
    }
}

static void close_host(ty_host *host) {
    ty_game_close(host);
    if (!ty_sound_system_close(host->sound)) fail_on_exit(host);
    ty_devices_close(&host->devices);
    if (host->display) ty_display_destroy(host->display);
    if (!ty_replays_close(host)) fail_on_exit(host);
    ty_input_free(&host->input);
    ty_mods_close(&host->mods);
    ty_reload_close(&host->reload);
    ty_game_files_close(&host->files);
}

void ty_host_quit(ty_host *host, int status) {
    if (!host->done) host->status = status;
    host->done = true;
}

void ty_host_exit(ty_host *host, int status) {
    host->status = status;
    if (host->L) { /* or a finalizer asks, while the state closes */
        write_results(host);
        close_host(host);
    }
    exit(host->status);
}

int ty_host_run(const ty_options *options) {
    ty_host host = {.options = options};
    if (open_host(&host)) {
        ty_interrupt_install();
        ty_game_start(&host);
        if (host.has_prompt && host.L)
            ty_prompt_run(&host);
        else
            ty_loop_run(&host);
        ty_game_end(&host);
        write_results(&host);
    } else {
        host.status = TY_EXIT_USAGE;
    }
    close_host(&host);
    return host.status;
}
