petri_library(learn petri_bots QUICK_TO_BUILD)
