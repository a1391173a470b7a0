petri_tests(learn petri_learn)
