petri_library(match petri_game petri_sandbox)
