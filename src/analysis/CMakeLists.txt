petri_library(analysis petri_formats petri_engines PkgConfig::libmd)
