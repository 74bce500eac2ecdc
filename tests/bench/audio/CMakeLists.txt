pkg_check_modules(AUDIO_BENCH REQUIRED IMPORTED_TARGET openal libmysofa)
add_executable(audio_mix mix.c openal.c tycho.c ${PROJECT_SOURCE_DIR}/src/host/audio/sofa.c)
target_link_libraries(audio_mix PRIVATE tycho::core PkgConfig::AUDIO_BENCH)
