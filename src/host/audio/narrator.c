#include "host/audio/narrator.h"

#include "host/clock.h"
#include "host/report.h"

/* Seconds. Even the slowest voice setting has ended within this and eight times the usual length. */
static const double PATIENCE = 10;

static void wait_for(ty_narrator *narrator, double seconds) {
    narrator->stage = TY_NARRATOR_WAITING;
    narrator->until = ty_clock_now() + seconds;
}

static void leave_to_caption(ty_narrator *narrator, const char *reason) {
    if (!narrator->has_complained)
        ty_report("speech is only captioned: Speech Dispatcher does not answer, and %s", reason);
    narrator->has_complained = true;
    ty_espeak_cancel(&narrator->espeak);
    wait_for(narrator, ty_speech_seconds(narrator->line));
}

static void fall_back(ty_narrator *narrator) {
    if (narrator->dispatcher) ty_dispatcher_say(narrator->dispatcher, NULL);
    ty_accent accent = ty_accent_defaults();
    const char *failure = narrator->output ? ty_espeak_start(&narrator->espeak, narrator->line, &accent)
                                           : "--wav keeps espeak-ng out of the mix";
    narrator->stage = TY_NARRATOR_RENDERING;
    narrator->until = ty_clock_now() + PATIENCE;
    if (failure) leave_to_caption(narrator, failure);
}

static void begin(void *self, const char *line) {
    ty_narrator *narrator = self;
    narrator->line = line;
    narrator->stage = TY_NARRATOR_DISPATCHING;
    narrator->until = ty_clock_now() + PATIENCE + 8 * ty_speech_seconds(line);
    if (!narrator->dispatcher) narrator->dispatcher = ty_dispatcher_open();
    if (narrator->dispatcher)
        ty_dispatcher_say(narrator->dispatcher, line);
    else
        fall_back(narrator);
}

static void play_when_rendered(ty_narrator *narrator) {
    ty_sound *sound = NULL;
    const char *failure = ty_espeak_poll(&narrator->espeak, TY_MAX_SOUND_BYTES, &sound);
    if (!failure && !sound && ty_clock_now() > narrator->until) failure = "espeak-ng does not either";
    if (failure) leave_to_caption(narrator, failure);
    if (!sound) return;
    ty_voice_settings settings = ty_voice_defaults();
    narrator->output->wake(narrator->output->self);
    ty_audio_play(narrator->output->audio, sound, &settings, TY_GROUP_SPEECH, &narrator->voice);
    wait_for(narrator, sound->seconds);
    ty_sound_release(sound);
}

static void cancel(void *self) {
    ty_narrator *narrator = self;
    if (narrator->stage == TY_NARRATOR_DISPATCHING) ty_dispatcher_say(narrator->dispatcher, NULL);
    ty_espeak_cancel(&narrator->espeak);
    if (narrator->output) ty_audio_stop(narrator->output->audio, narrator->voice, 0);
}

static bool is_done(void *self) {
    ty_narrator *narrator = self;
    if (narrator->stage == TY_NARRATOR_DISPATCHING) {
        ty_dispatcher_state state = ty_dispatcher_poll(narrator->dispatcher);
        if (state == TY_DISPATCHER_DONE) return true;
        if (state == TY_DISPATCHER_AWAY) fall_back(narrator);
    }
    if (narrator->stage == TY_NARRATOR_RENDERING) play_when_rendered(narrator);
    return narrator->stage != TY_NARRATOR_RENDERING && ty_clock_now() > narrator->until;
}

ty_speaker ty_narrator_speaker(ty_narrator *narrator) {
    return (ty_speaker){.self = narrator, .begin = begin, .is_done = is_done, .cancel = cancel};
}

void ty_narrator_close(ty_narrator *narrator) {
    ty_espeak_cancel(&narrator->espeak);
    ty_dispatcher_close(narrator->dispatcher);
}
