# Each topic is a folder with a run.lua, which `./dev bench TOPIC` runs with the build folder as its argument.
enable_language(CXX)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)

file(GLOB topics CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(topic IN LISTS topics)
  get_filename_component(folder ${topic} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
