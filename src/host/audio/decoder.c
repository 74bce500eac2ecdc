#include "host/audio/decoder.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "host/audio/container.h"

static const char CUT_OFF[] = "it is cut off or damaged", NO_MEMORY[] = "there is not enough memory";
static const char SILENT[] = "it holds no sound";

enum { MOST_CHANNELS = 1024, RAW_SAMPLES = 8 * TY_DECODER_CHUNK }; /* libsndfile opens no more channels */

struct ty_decoder {
    ty_byte_source source;
    int64_t offset;
    bool hides_end; /* see open_file */
    SNDFILE *file;
    SF_INFO info;
    float shares[MOST_CHANNELS][2]; /* of each channel, in the left and the right */
    float raw[RAW_SAMPLES], stereo[2 * TY_DECODER_CHUNK];
};

/* Bytes */

static int64_t read_descriptor(void *file, int64_t offset, void *bytes, int64_t count) {
    ssize_t got = pread((int)(intptr_t)file, bytes, (size_t)count, offset);
    return got > 0 ? got : 0;
}

static void close_descriptor(void *file) { close((int)(intptr_t)file); }

ty_byte_source ty_byte_source_of(int descriptor) {
    return (ty_byte_source){(void *)(intptr_t)descriptor, lseek(descriptor, 0, SEEK_END), read_descriptor,
                            close_descriptor};
}

static sf_count_t io_size(void *user) { return ((ty_decoder *)user)->source.size; }
static sf_count_t io_tell(void *user) { return ((ty_decoder *)user)->offset; }

static sf_count_t io_seek(sf_count_t offset, int whence, void *user) {
    ty_decoder *decoder = user;
    int64_t base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? decoder->offset : decoder->source.size;
    if ((whence == SEEK_END && decoder->hides_end) || offset < -base || offset > INT64_MAX - base) return -1;
    return decoder->offset = base + offset;
}

static sf_count_t io_read(void *bytes, sf_count_t count, void *user) {
    ty_decoder *decoder = user;
    if (decoder->offset >= decoder->source.size) return 0;
    int64_t got = decoder->source.read(decoder->source.file, decoder->offset, bytes, count);
    decoder->offset += got;
    return got;
}

/* Opening */

static bool knows_length(const ty_decoder *decoder) { return decoder->info.frames != SF_COUNT_MAX; }

static bool reopen(ty_decoder *decoder) {
    SF_VIRTUAL_IO io = {.get_filelen = io_size, .seek = io_seek, .read = io_read, .tell = io_tell};
    if (decoder->file) sf_close(decoder->file);
    decoder->offset = 0;
    decoder->info = (SF_INFO){0};
    decoder->file = sf_open_virtual(&io, SFM_READ, &decoder->info, decoder);
    return decoder->file != NULL;
}

/* For an MP3 that does not state its length, the library guesses one from the file's size, and never
 * reads past its guess. So the size stays hidden from it, unless the file turns out to state a length. */
static const char *open_file(ty_decoder *decoder) {
    if (decoder->source.size == 0) return "it is empty";
    ty_container container = ty_container_of(&decoder->source);
    if (container == TY_CONTAINER_NONE) return "it is not a WAV, AIFF, FLAC, Ogg or MP3 file";
    if (container == TY_CONTAINER_OGG && !ty_ogg_is_complete(&decoder->source)) return CUT_OFF;
    decoder->hides_end = container == TY_CONTAINER_MPEG;
    if (!reopen(decoder)) return "it is damaged, cut off or in an encoding that is not supported";
    if (decoder->hides_end && knows_length(decoder)) {
        decoder->hides_end = false;
        if (!reopen(decoder)) return CUT_OFF;
    }
    if (ty_pcm_is_cut_off(decoder->file)) return CUT_OFF;
    if (decoder->info.samplerate < TY_MIN_SAMPLE_RATE || decoder->info.samplerate > TY_MAX_SAMPLE_RATE)
        return "its sample rate is not from 1,000 to 768,000 Hz";
    return decoder->info.frames == 0 ? SILENT : NULL;
}

/* Where each channel of surround sound goes: capitals are the front pair, and c is both sides. */
static char side_of(const SF_INFO *info, int channel) {
    static const char *const ORDERS[2][6] = {{"LRc", "LRlr", "LRclr", "LRcclr", "LRccclr", "LRcclrlr"},
                                             {"LcR", "LRlr", "LcRlr", "LcRlrc", "LcRlrcc", "LcRlrlrc"}};
    if (info->channels > 8) return channel % 2 ? 'R' : 'L';
    bool is_ogg = (info->format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG;
    return ORDERS[is_ogg][info->channels - 3][channel];
}

/* A signal that is the same in every channel keeps its level. */
static void plan_downmix(ty_decoder *decoder) {
    for (int ear = 0; ear < 2; ear++) {
        float total = 0;
        for (int channel = 0; channel < decoder->info.channels; channel++) {
            char side = side_of(&decoder->info, channel);
            total += decoder->shares[channel][ear] = side == "LR"[ear]                  ? 1
                                                     : side == "lr"[ear] || side == 'c' ? sqrtf(0.5F)
                                                                                        : 0;
        }
        for (int channel = 0; channel < decoder->info.channels; channel++)
            decoder->shares[channel][ear] /= total;
    }
}

const char *ty_decoder_open(ty_byte_source source, ty_decoder **out) {
    ty_decoder *decoder = calloc(1, sizeof *decoder);
    if (!decoder) {
        source.close(source.file);
        return NO_MEMORY;
    }
    decoder->source = source;
    const char *failure = open_file(decoder);
    if (!failure && decoder->info.channels > MOST_CHANNELS) failure = "it has too many channels";
    if (!failure && decoder->info.channels > 2) plan_downmix(decoder);
    if (failure)
        ty_decoder_close(decoder);
    else
        *out = decoder;
    return failure;
}

void ty_decoder_close(ty_decoder *decoder) {
    if (!decoder) return;
    if (decoder->file) sf_close(decoder->file);
    decoder->source.close(decoder->source.file);
    free(decoder);
}

int ty_decoder_channels(const ty_decoder *decoder) { return decoder->info.channels == 1 ? 1 : 2; }
int ty_decoder_sample_rate(const ty_decoder *decoder) { return decoder->info.samplerate; }

/* Reading */

static size_t read_raw(ty_decoder *decoder, int64_t most) {
    if (!decoder->file) return 0;
    int64_t room = decoder->info.channels > 8 ? RAW_SAMPLES / decoder->info.channels : TY_DECODER_CHUNK;
    sf_count_t got = sf_readf_float(decoder->file, decoder->raw, most < room ? most : room);
    return got > 0 ? (size_t)got : 0;
}

const float *ty_decoder_read(ty_decoder *decoder, size_t *frames) {
    *frames = read_raw(decoder, TY_DECODER_CHUNK);
    if (decoder->info.channels <= 2) return decoder->raw;
    const float *sample = decoder->raw;
    memset(decoder->stereo, 0, sizeof decoder->stereo);
    for (size_t i = 0; i < *frames; i++) {
        for (int channel = 0; channel < decoder->info.channels; channel++, sample++) {
            decoder->stereo[2 * i] += *sample * decoder->shares[channel][0];
            decoder->stereo[2 * i + 1] += *sample * decoder->shares[channel][1];
        }
    }
    return decoder->stereo;
}

/* Returns how many frames there were to skip. */
static int64_t skip(ty_decoder *decoder, int64_t frames) {
    int64_t skipped = 0;
    for (size_t got = 1; got > 0 && skipped < frames; skipped += (int64_t)got)
        got = read_raw(decoder, frames - skipped);
    return skipped;
}

const char *ty_decoder_measure(ty_decoder *decoder, bool must_know, double *seconds) {
    int64_t frames = decoder->info.frames;
    if (knows_length(decoder)) {
        bool can_check =
            decoder->info.seekable && (decoder->info.format & SF_FORMAT_TYPEMASK) != SF_FORMAT_OGG;
        if (can_check && (sf_seek(decoder->file, frames - 1, SEEK_SET) < 0 || skip(decoder, 1) == 0))
            return CUT_OFF;
    } else if (must_know) {
        frames = skip(decoder, INT64_MAX);
    }
    *seconds = frames == SF_COUNT_MAX ? INFINITY : (double)frames / decoder->info.samplerate;
    return frames == 0 ? SILENT : NULL;
}

/* Opening afresh gives the very samples of the first time round, which seeking in an MP3 does not. */
const char *ty_decoder_seek(ty_decoder *decoder, double seconds) {
    SF_INFO before = decoder->info;
    if (!reopen(decoder) || decoder->info.channels != before.channels) {
        if (decoder->file) sf_close(decoder->file);
        decoder->file = NULL;
        decoder->info = before;
        return "it has changed";
    }
    int64_t frame = (int64_t)fmin(round(seconds * before.samplerate), fmin((double)before.frames, 1e18));
    if (frame == 0) return NULL;
    if (knows_length(decoder) && decoder->info.seekable)
        return sf_seek(decoder->file, frame, SEEK_SET) < 0 ? CUT_OFF : NULL;
    skip(decoder, frame);
    return NULL;
}

static const char *read_all(ty_decoder *decoder, size_t most_bytes, ty_sound *sound) {
    const char *too_long =
        most_bytes < TY_MAX_SOUND_BYTES
            ? "it is too long for a mod's memory; stream it with audio.music"
            : "it passes the limit of 1 GiB for a decoded sound; stream it with audio.music";
    int64_t most = (int64_t)(most_bytes / sizeof(float)) / sound->channels, total = 0;
    if (knows_length(decoder) && decoder->info.frames > most) {
        double seconds = 0;
        return ty_decoder_measure(decoder, false, &seconds) ? CUT_OFF : too_long;
    }
    for (size_t count = 1; count > 0;) {
        const float *frames = ty_decoder_read(decoder, &count);
        total += (int64_t)count;
        if (total > most) return too_long;
        if (ty_sound_append(sound, frames, count) != TY_OK) return NO_MEMORY;
    }
    if (knows_length(decoder) && total < decoder->info.frames) return CUT_OFF;
    return total == 0 ? SILENT : NULL;
}

const char *ty_decode(ty_byte_source source, size_t most_bytes, ty_sound **out) {
    ty_decoder *decoder = NULL;
    ty_sound *sound = NULL;
    const char *failure = ty_decoder_open(source, &decoder);
    if (!failure && ty_sound_create(ty_decoder_channels(decoder), decoder->info.samplerate, &sound) != TY_OK)
        failure = NO_MEMORY;
    if (!failure) failure = read_all(decoder, most_bytes, sound);
    ty_decoder_close(decoder);
    if (failure) {
        ty_sound_release(sound);
        return failure;
    }
    ty_sound_finish(sound);
    *out = sound;
    return NULL;
}
