petri_tests(formats petri_formats petri_engines stb)
