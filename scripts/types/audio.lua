---@meta tycho.audio

---Sounds, music, and the ears that hear them in the world.
---@class tycho.audio
local audio = {}

---Samples in memory, which any number of voices can play at once.
---@class tycho.Sound
---@field length number Seconds.
---@field channels integer 1 or 2.
---@field sample_rate integer Frames a second.

---One playing of a sound. After it has ended it can still be used, to no effect.
---@class tycho.Voice
---@field position vec3? Where it is heard from; nil without a place. Set it to a point, or to a body to follow.
---@field volume number From 0 to 1,000; 1 is the sound's own level.
---@field rate number Speed and pitch together, from 0.001 to 16; 2 is an octave up.
---@field loop boolean Whether it starts again at the end.
---@field playing boolean False when paused or ended. It follows the ticks, so replays repeat. Read-only.
---@field paused boolean Whether it waits for `resume`. Read-only.
---@field time number Seconds into the sound. Read-only: see `seek`.
---@field group string The group whose volume applies. Read-only.
local Voice = {}

---@class tycho.SynthOptions
---@field wave? "sine"|"square"|"saw"|"triangle"|"noise" A sine by default.
---@field frequency? number Hz, 440 by default. For noise it is the brightness, and white by default.
---@field sweep_to? number The frequency at the end, reached by even musical steps.
---@field length? number Seconds, 0.25 by default.
---@field attack? number Seconds of rise at the start, 0.005 by default.
---@field decay? number Seconds of fall at the end, within the length; 0.05 by default.
---@field volume? number The peak, 0.5 by default.
---@field sample_rate? integer 48,000 by default.

---@class tycho.MusicOptions
---@field loop? boolean False by default for `play`, and true for `music`.
---@field volume? number 1 by default.
---@field rate? number 1 by default.
---@field group? string "effects" by default for `play`, and "music" for `music`. Any name will do.

---@class tycho.PlayOptions: tycho.MusicOptions, tycho.Falloff
---@field at? vec2|vec3|table|userdata A point; or a body, node or table whose position it follows. It ends with a body.
---@field fade_in? number Seconds.

---Reads a WAV, AIFF, FLAC, Vorbis, Opus or MP3 file of the game. The same path gives the same sound.
---```lua
---if tycho.files.exists("shot.wav") then tycho.audio.play(tycho.audio.load("shot.wav")) end
---```
---@param path string
---@return tycho.Sound
function audio.load(path) end

---Makes a beep, a sweep or a noise.
---```lua
---local jump = tycho.audio.synth { wave = "square", frequency = 220, sweep_to = 880, length = 0.15 }
---jump.length --> 0.15
---```
---@param options? tycho.SynthOptions
---@return tycho.Sound
function audio.synth(options) end

---Plays a sound: straight in both ears, or with `at` from a place in the world.
---```lua
---local hum = tycho.audio.synth { frequency = 100, attack = 0, decay = 0 }
---tycho.audio.play(hum, { at = vec3(3, 0, 0), loop = true }).playing --> true
---```
---@param sound tycho.Sound|string a sound, or a file's path
---@param options? tycho.PlayOptions
---@return tycho.Voice
function audio.play(sound, options) end

---How many voices are playing or paused, the mods' included.
---```lua
---tycho.audio.play(tycho.audio.synth())
---tycho.audio.voice_count() --> 1
---```
---@return integer
function audio.voice_count() end

---Cross-fades to other music, which is streamed and loops. The music that is playing already just goes on.
---```lua
---local theme = tycho.audio.synth { wave = "triangle", frequency = 110, length = 2 }
---tycho.audio.music(theme, 1.5).group --> "music"
---tycho.audio.music(nil, 3)
---```
---@param path string|tycho.Sound|nil a file's path or a sound; nil is silence
---@param fade? number seconds
---@param options? tycho.MusicOptions
---@return tycho.Voice voice nothing for silence
function audio.music(path, fade, options) end

---Sets the volume of a group: "effects", "music", "speech", one of your own, or "master" for all.
---```lua
---tycho.audio.set_volume("music", 0.5)
---```
---@param group string
---@param volume number
function audio.set_volume(group, volume) end

---The volume of a group.
---```lua
---tycho.audio.volume("master") --> 1
---```
---@param group string
---@return number
function audio.volume(group) end

---Puts the ears somewhere, and ends `follow`. They start at the origin, facing north.
---```lua
---tycho.audio.set_listener(vec3(0, 0, 1.7), 90)
---```
---@param position vec2|vec3
---@param yaw? number
---@param pitch? number
function audio.set_listener(position, yaw, pitch) end

---Keeps the ears at a body's position, facing and pitch. A camera, a node or a table with those fields will do too.
---```lua
---local player = { position = vec3(), facing = 45 }
---tycho.audio.follow(player)
---```
---@param body table|userdata|nil nil leaves the ears where they are
function audio.follow(body) end

---Where the ears are.
---```lua
---tycho.audio.set_listener(vec2(1, 2), 90)
---tycho.audio.listener() --> vec3(1, 2, 0), 90, 0
---```
---@return vec3 position
---@return number yaw
---@return number pitch
function audio.listener() end

---Chooses how places are heard: "stereo" suits speakers, and "hrtf" lets headphones tell above, below and behind.
---```lua
---tycho.audio.set_spatializer("hrtf")
---```
---@param kind "stereo"|"hrtf"
function audio.set_spatializer(kind) end

---Ends it, at once or after a fade.
---```lua
---local voice = tycho.audio.play(tycho.audio.synth())
---voice:stop()
---voice.playing --> false
---```
---@param fade? number seconds
function Voice:stop(fade) end

---Holds it where it is.
---```lua
---local voice = tycho.audio.play(tycho.audio.synth())
---voice:pause()
---voice.paused --> true
---```
function Voice:pause() end

---Goes on after a pause.
---```lua
---local voice = tycho.audio.play(tycho.audio.synth())
---voice:pause()
---voice:resume()
---voice.playing --> true
---```
function Voice:resume() end

---Jumps to a time in the sound.
---```lua
---local voice = tycho.audio.play(tycho.audio.synth { length = 2 })
---voice:seek(1.5)
---voice.time --> 1.5
---```
---@param seconds number
function Voice:seek(seconds) end

return audio
