#include "core/list.h"
#include "core/math/rng.h"
#include "host/audio/streams.h"
#include "tests/core/audio/files.h"

enum {
    WAV = SF_FORMAT_WAV | SF_FORMAT_PCM_16,
    FLAC = SF_FORMAT_FLAC | SF_FORMAT_PCM_24,
    VORBIS = SF_FORMAT_OGG | SF_FORMAT_VORBIS,
    OPUS = SF_FORMAT_OGG | SF_FORMAT_OPUS,
    MP3 = SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III,
    ALL = 0xFFFF,
};

static const int FORMATS[] = {WAV, SF_FORMAT_AIFF | SF_FORMAT_PCM_16, FLAC, VORBIS, OPUS, MP3};

/* libsndfile loses a few kilobytes when it writes Vorbis, and when a Vorbis header is damaged. */
__attribute__((visibility("default"))) const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void) { return "leak:libvorbis"; }

static ty_sound *decode(recording *file) {
    ty_sound *sound = NULL;
    const char *failure = ty_decode(source_of(file), TY_MAX_SOUND_BYTES, &sound);
    if (failure) fail_msg("%s", failure);
    free(file);
    return sound;
}

static ty_vec2 levels_of(studio *s, ty_sound *sound) {
    s->frames = 0;
    ty_voice_id id = play(s, sound, ty_voice_defaults());
    run_ticks(s, 6);
    size_t first = run_ticks(s, 12);
    ty_audio_stop(s->audio, id, 0);
    return (ty_vec2){measure(s, LEFT, first, 440).level, measure(s, RIGHT, first, 440).level};
}

static void every_format_depth_rate_and_channel_count_sounds_the_same(void **state) {
    const int KINDS[][3] = {{SF_FORMAT_WAV | SF_FORMAT_PCM_U8, 8000, 1},
                            {WAV, 12000, 2},
                            {SF_FORMAT_WAVEX | SF_FORMAT_PCM_24, 96000, 6},
                            {SF_FORMAT_WAV | SF_FORMAT_PCM_32, 32000, 12},
                            {SF_FORMAT_WAV | SF_FORMAT_FLOAT, 192000, 1},
                            {SF_FORMAT_RF64 | SF_FORMAT_DOUBLE, 22050, 3},
                            {SF_FORMAT_WAV | SF_FORMAT_ULAW, 8000, 1},
                            {FLAC, 88200, 8},
                            {VORBIS, 44100, 2},
                            {OPUS, 48000, 1},
                            {MP3, 44100, 2},
                            {MP3, 22050, 1}};
    for (size_t i = 0; i < TY_COUNT(KINDS); i++) {
        ty_sound *sound = decode(record(KINDS[i][0], KINDS[i][1], KINDS[i][2], ALL));
        assert_near(sound->seconds, 0.5, 1e-9);
        ty_vec2 levels = levels_of(*state, sound);
        assert_near(levels.x, 0.5, 0.02);
        assert_near(levels.y, 0.5, 0.02);
    }
}

static void surround_channels_keep_their_sides(void **state) {
    ty_vec2 wav_right = levels_of(*state, decode(record(WAV, 8000, 6, 1 << 1)));
    assert_true(wav_right.x < 1e-3 && wav_right.y > 0.1);
    ty_vec2 wav_rear_left = levels_of(*state, decode(record(WAV, 8000, 6, 1 << 4)));
    assert_true(wav_rear_left.x > 0.1 && wav_rear_left.y < 1e-3);
    ty_vec2 vorbis_centre = levels_of(*state, decode(record(VORBIS, 44100, 6, 1 << 1)));
    assert_true(vorbis_centre.x > 0.1);
    assert_near(vorbis_centre.x, vorbis_centre.y, 0.01);
}

static void assert_refused(recording *file) {
    ty_sound *sound = NULL;
    ty_streams streams = {0};
    assert_non_null(ty_decode(source_of(file), TY_MAX_SOUND_BYTES, &sound));
    assert_non_null(ty_streams_open(&streams, source_of(file), 0, true, &sound));
    assert_null(sound);
}

static void a_file_cut_off_anywhere_is_refused(void **state) {
    (void)state;
    for (size_t i = 0; i < TY_COUNT(FORMATS); i++) {
        recording *file = record(FORMATS[i], 48000, 1, ALL);
        size_t whole = file->size;
        for (size_t missing = 2; missing < whole; missing += missing / 2) {
            file->size = whole - missing;
            assert_refused(file);
            file->size = missing - 2;
            assert_refused(file);
        }
        free(file);
    }
}

static void tags_and_unstated_lengths_are_fine(void **state) {
    (void)state;
    for (size_t i = 0; i < TY_COUNT(FORMATS); i++) {
        recording *tagged = record(FORMATS[i], 48000, 1, ALL);
        memcpy(memset(tagged->bytes + tagged->size, ' ', 128), "TAG", 3);
        tagged->size += 128;
        ty_sound *sound = decode(tagged);
        assert_near(sound->seconds, 0.5, 0);
        ty_sound_release(sound);
    }
    recording *piped = record(WAV, 48000, 1, ALL), *bare = record(MP3, 48000, 1, ALL);
    memset(piped->bytes + 40, 0xFF, 4);
    memset(memmem(bare->bytes, bare->size, "Xing", 4), 0, 4);
    ty_sound *sounds[] = {decode(piped), decode(bare)};
    assert_near(sounds[0]->seconds, 0.5, 0);
    assert_near(sounds[1]->seconds, 0.55, 0.05); /* with the encoder's padding */
    ty_sound_release(sounds[0]);
    ty_sound_release(sounds[1]);
}

static void a_header_that_promises_days_allocates_nothing_for_them(void **state) {
    (void)state;
    recording *file = record(FLAC, 48000, 1, ALL);
    memset(file->bytes + 22, 0xFF, 4); /* the count of frames */
    ty_sound *sound = NULL;
    assert_string_equal(ty_decode(source_of(file), TY_MAX_SOUND_BYTES, &sound), "it is cut off or damaged");
    free(file);
    file = record(WAV, 48000, 1, ALL);
    assert_non_null(strstr(ty_decode(source_of(file), 90000, &sound), "too long"));
    free(file);
}

static void damaged_files_never_give_wild_samples(void **state) {
    (void)state;
    ty_rng rng = {3};
    for (size_t i = 0; i < TY_COUNT(FORMATS); i++) {
        recording *file = record(i == 0 ? SF_FORMAT_WAV | SF_FORMAT_FLOAT : FORMATS[i], 16000, 2, ALL);
        for (int round = 0; round < 20; round++) {
            size_t place = ty_rng_up_to(&rng, round % 2 ? 63 : file->size - 1);
            unsigned char old = file->bytes[place];
            file->bytes[place] = round % 4 == 0 ? 0x7F : (unsigned char)ty_rng_bits(&rng);
            ty_sound *sound = NULL;
            bool is_read = !ty_decode(source_of(file), TY_MAX_SOUND_BYTES, &sound);
            for (size_t j = 0; is_read && j < sound->capacity; j++)
                assert_true(fabsf(sound->samples[0][j]) < 1e6F);
            ty_sound_release(sound);
            file->bytes[place] = old;
        }
        free(file);
    }
}

static void a_stream_loops_exactly_as_the_loaded_sound_does(void **state) {
    studio *s = *state;
    for (size_t i = 0; i < TY_COUNT(FORMATS); i++) {
        recording *file = record(FORMATS[i], 24000, 2, 1);
        ty_streams streams = {0};
        ty_sound *stream = NULL, *whole = NULL;
        assert_null(ty_streams_open(&streams, source_of(file), 0, true, &stream));
        assert_null(ty_decode(source_of(file), TY_MAX_SOUND_BYTES, &whole));
        assert_near(stream->seconds, 0.5, 0);
        for (int pass = 0; pass < 2; pass++) {
            s->frames = (size_t)pass * 110 * TICK;
            ty_voice_id id = play(s, pass ? stream : whole, looping());
            for (int tick = 0; tick < 100; tick++) ty_streams_fill(&streams), run_ticks(s, 1);
            ty_audio_stop(s->audio, id, 0);
            run_ticks(s, 1);
        }
        assert_memory_equal(s->mix + 2 * TICK, s->mix + 2 * 111 * TICK, sizeof(float) * 2 * 99 * TICK);
        assert_int_equal(streams.count, 0);
        free(file);
    }
}

static void a_stream_can_begin_anywhere(void **state) {
    (void)state;
    for (size_t i = 0; i < TY_COUNT(FORMATS); i++) {
        recording *file = record(FORMATS[i], 48000, 1, ALL);
        ty_streams streams = {0};
        ty_sound *stream = NULL;
        assert_null(ty_streams_open(&streams, source_of(file), 0.3125, false, &stream));
        ty_streams_fill(&streams);
        assert_int_equal(ty_ring_written(&stream->frames), 9000);
        assert_near(stream->samples[0][6000], 0, 0.1); /* 192.5 cycles into the file */
        assert_near(stream->samples[0][6027], -0.5, 0.1);
        ty_sound_release(stream);
        assert_null(ty_streams_open(&streams, source_of(file), 1e300, false, &stream));
        assert_int_equal(ty_ring_written(&stream->frames), 0);
        ty_sound_release(stream);
        free(file);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        studio_test(every_format_depth_rate_and_channel_count_sounds_the_same),
        studio_test(surround_channels_keep_their_sides),
        cmocka_unit_test(a_file_cut_off_anywhere_is_refused),
        cmocka_unit_test(tags_and_unstated_lengths_are_fine),
        cmocka_unit_test(a_header_that_promises_days_allocates_nothing_for_them),
        cmocka_unit_test(damaged_files_never_give_wild_samples),
        studio_test(a_stream_loops_exactly_as_the_loaded_sound_does),
        cmocka_unit_test(a_stream_can_begin_anywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
