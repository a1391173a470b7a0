petri_library(test_support petri_formats petri_reference GTest::gmock)
target_include_directories(petri_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(petri_test_support PRIVATE PETRI_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
target_compile_options(petri_test_support PRIVATE -O1)
