# Tests are found by name: core/**/*_test.c, lua/**/*_spec.lua and host/**/*_spec.lua.
# A test that needs more than the core gets it from a .cmake file of the same name beside it.
enable_language(CXX)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
find_program(LUA_PROGRAM lua5.4 REQUIRED)
add_subdirectory(host/support)

file(GLOB_RECURSE core_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} core/*_test.c core/*_test.cpp)
foreach(source IN LISTS core_tests)
  string(REGEX REPLACE "_test\\.c(pp)?$" "" name ${source})
  string(REPLACE "/" "_" target ${name})
  add_executable(${target} ${source})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${target} PRIVATE tycho::core PkgConfig::CMOCKA)
  target_compile_options(${target} PRIVATE -O1)
  file(STRINGS ${source} fails_allocations REGEX "tests/core/allocations\\.h")
  if(fails_allocations)
    target_link_options(${target} PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)
  endif()
  add_test(NAME ${name} COMMAND ${target} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES TIMEOUT 300)
  include(${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.cmake OPTIONAL)
endforeach()

# Stock Lua can load a sanitized module only if the sanitizer is there first.
if(TYCHO_SANITIZE MATCHES address)
  execute_process(COMMAND ${CMAKE_C_COMPILER} -print-file-name=libasan.so
                  OUTPUT_VARIABLE sanitizer OUTPUT_STRIP_TRAILING_WHITESPACE)
  set(preload env LD_PRELOAD=${sanitizer})
endif()

function(add_spec name)
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES TIMEOUT 300
    ENVIRONMENT "TYCHO=${PROJECT_BINARY_DIR}/tycho;XDG_DATA_HOME=${PROJECT_BINARY_DIR}/data;TYCHO_BUILD=${PROJECT_BINARY_DIR};TYCHO_SANITIZE=${TYCHO_SANITIZE}")
  # No test may be heard, or reach the user's own Speech Dispatcher.
  set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT
    SDL_AUDIODRIVER=dummy SPEECHD_ADDRESS=unix_socket:${PROJECT_BINARY_DIR}/no-daemon)
endfunction()

file(GLOB_RECURSE specs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} lua/*_spec.lua host/*_spec.lua)
foreach(spec IN LISTS specs)
  string(REGEX REPLACE "_spec\\.lua$" "" name ${spec})
  if(name MATCHES "^lua/")
    add_spec(${name}:module ${preload} ${LUA_PROGRAM} tests/busted.lua --helper=tests/lua/support.lua tests/${spec})
  endif()
  if(TARGET tycho AND name MATCHES "^lua/")
    add_spec(${name}:program $<TARGET_FILE:tycho> --headless tests/busted.lua -- --helper=tests/lua/support.lua tests/${spec})
  elseif(TARGET tycho)
    add_spec(${name} ${LUA_PROGRAM} tests/busted.lua tests/${spec})
  endif()
endforeach()

add_subdirectory(fuzz)
