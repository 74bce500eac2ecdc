#include "host/files/zip_sums.h"

#include <minizip/unzip.h>
#include <stdlib.h>
#include <string.h>

#include "core/files/path.h"

static int by_name(const void *a, const void *b) {
    return strcmp(((const ty_zip_sum *)a)->name, ((const ty_zip_sum *)b)->name);
}

static bool add_current(unzFile zip, ty_zip_sums *sums) {
    unz_file_info64 info;
    char name[2 * TY_PATH_SIZE] = "";
    if (unzGetCurrentFileInfo64(zip, &info, name, sizeof name - 1, NULL, 0, NULL, 0) != UNZ_OK) return false;
    char *copy = TY_RESERVE(*sums, sums->count + 1) ? strdup(name) : NULL;
    if (copy) sums->items[sums->count++] = (ty_zip_sum){copy, info.crc};
    return copy != NULL;
}

static void *already_open(void *file, const void *name, int mode) { return (void)name, (void)mode, file; }

bool ty_zip_sums_read(FILE *zip, ty_zip_sums *sums) {
    zlib_filefunc64_def access;
    fill_fopen64_filefunc(&access);
    access.zopen64_file = already_open, access.opaque = zip;
    unzFile opened = zip ? unzOpen2_64("", &access) : NULL;
    if (!opened) return false;
    int status = unzGoToFirstFile(opened);
    while (status == UNZ_OK && add_current(opened, sums)) status = unzGoToNextFile(opened);
    unzClose(opened);
    if (sums->count) qsort(sums->items, sums->count, sizeof *sums->items, by_name);
    return status == UNZ_END_OF_LIST_OF_FILE;
}

void ty_zip_sums_free(ty_zip_sums *sums) {
    for (size_t i = 0; i < sums->count; i++) free(sums->items[i].name);
    free(sums->items);
    *sums = (ty_zip_sums){0};
}

bool ty_zip_entry_is_damaged(const ty_zip_sums *sums, const char *name, const void *bytes, size_t size) {
    ty_zip_sum key = {(char *)name, 0};
    const ty_zip_sum *entry =
        sums->count ? bsearch(&key, sums->items, sums->count, sizeof key, by_name) : NULL;
    return entry && entry->sum != crc32_z(0, bytes, size);
}
