petri_library(hashlife petri_cpu)
