petri_library(hashlife petri_system petri_cpu)
