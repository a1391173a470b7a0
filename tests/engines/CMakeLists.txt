petri_tests(chooser petri_engines)
