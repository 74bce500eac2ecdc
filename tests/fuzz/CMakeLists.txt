# With Clang and -DTYCHO_SANITIZE=fuzzer-no-link,address,undefined these are libFuzzer programs: see `./dev fuzz`.
# Otherwise each is a test that runs the inputs kept in its folder.
foreach(name save replay)
  add_executable(fuzz_${name} ${name}.c)
  target_link_libraries(fuzz_${name} PRIVATE tycho_bindings ${LUA_LINK_LIBRARIES})
  if(TYCHO_SANITIZE MATCHES fuzzer)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_sources(fuzz_${name} PRIVATE kept.c)
    file(GLOB inputs CONFIGURE_DEPENDS ${name}/*)
    add_test(NAME fuzz/${name} COMMAND fuzz_${name} ${inputs})
  endif()
endforeach()
