set(programs api python serve cli mpi app)
if(EMSCRIPTEN)
  set(programs web)
endif()

# docs/architecture.md says what each folder is for, and which others it may include.
foreach(folder
    base system life formats gl
    engines/reference engines/cpu engines/hashlife engines/card engines/gpu engines/webgpu engines
    library analysis search find output/render output/audio output/media sandbox script
    game/match game/bots game/remote game/play game/learn
    ui/kit ui/library ui/sandbox ui/match ui
    ${programs})
  add_subdirectory(${folder})
endforeach()
