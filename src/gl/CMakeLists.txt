petri_library(gl petri_system glad ${opengl_library})
