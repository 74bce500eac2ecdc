-- luacheck: globals love
-- Only what the benchmark needs, so that LÖVE starts as quickly as it can.
function love.conf(settings)
  settings.window.width, settings.window.height, settings.window.vsync = 960, 540, 0
  for _, name in ipairs { "audio", "sound", "joystick", "physics", "video", "touch", "thread" } do
    settings.modules[name] = false
  end
end
