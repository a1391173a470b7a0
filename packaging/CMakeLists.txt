set(CPACK_PACKAGE_NAME petri)
set(CPACK_STRIP_FILES ON)
if(WIN32)
  include(windows/zip.cmake)
else()
  include(linux.cmake)
endif()

install(FILES ../README.md ../CHANGELOG.md ../DEVELOPERS.md DESTINATION ${docs})
install(FILES ../third_party/NOTICES.md DESTINATION ${docs}/third_party)
install(DIRECTORY ../docs ../examples DESTINATION ${docs} USE_SOURCE_PERMISSIONS)

# These end up inside the program, so their licences travel with it, as their packages state them.
foreach(package fonts-inter fonts-font-awesome python3-glad ${compiled_in})
  install(FILES /usr/share/doc/${package}/copyright DESTINATION ${docs}/third_party RENAME ${package} OPTIONAL)
endforeach()
include(CPack)
