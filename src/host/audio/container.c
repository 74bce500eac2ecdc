#include "host/audio/container.h"

#include <stdlib.h>
#include <string.h>

#include "core/list.h"
#include "core/prefix.h"

ty_container ty_container_of(const ty_byte_source *source) {
    static const char *const PLAIN[] = {"RIFF", "RIFX", "RF64", "riff", "FORM", "fLaC"};
    unsigned char start[4] = {0};
    source->read(source->file, 0, start, sizeof start);
    for (size_t i = 0; i < TY_COUNT(PLAIN); i++) {
        if (memcmp(start, PLAIN[i], 4) == 0) return TY_CONTAINER_PLAIN;
    }
    if (memcmp(start, "OggS", 4) == 0) return TY_CONTAINER_OGG;
    bool has_sync = start[0] == 0xFF && start[1] >= 0xE0;
    return has_sync || memcmp(start, "ID3", 3) == 0 ? TY_CONTAINER_MPEG : TY_CONTAINER_NONE;
}

/* A page is a header, a table of its segments' sizes, and the segments (RFC 3533). */
enum { PAGE_FLAGS = 5, PAGE_SEGMENTS = 26, PAGE_HEADER = 27, END_OF_STREAM = 4, LARGEST_PAGE = 65307 };

static bool is_whole_page(const unsigned char *page, int64_t room) {
    if (memcmp(page, "OggS", 5) != 0) return false; /* with the version, 0 */
    int64_t table_end = PAGE_HEADER + page[PAGE_SEGMENTS], size = table_end;
    for (int64_t i = PAGE_HEADER; i < table_end && i < room; i++) size += page[i];
    return size <= room;
}

bool ty_ogg_is_complete(const ty_byte_source *source) {
    unsigned char tail[LARGEST_PAGE + 4096]; /* some programs append a tag */
    int64_t size = source->size < (int64_t)sizeof tail ? source->size : (int64_t)sizeof tail;
    size = source->read(source->file, source->size - size, tail, size);
    for (int64_t at = size - PAGE_HEADER; at >= 0; at--) {
        if (is_whole_page(tail + at, size - at)) return tail[at + PAGE_FLAGS] & END_OF_STREAM;
    }
    return false;
}

/* The library reads what there is, and only notes "data : 1000 (should be 600)" in its log. */
bool ty_pcm_is_cut_off(SNDFILE *file) {
    const long long unknown_from = 0x7FFF0000; /* what programs declare when they write to a pipe */
    char log[4096] = "";
    sf_command(file, SFC_GET_LOG_INFO, log, sizeof log);
    const char *line = strstr(log, "\ndata :");
    if (!line) line = strstr(log, " SSND :");
    if (!line) return false;
    char *rest = NULL;
    long long declared = strtoll(line + strlen("\ndata :"), &rest, 10);
    return ty_starts_with(rest, " (should be") && declared > 0 && declared < unknown_from;
}
