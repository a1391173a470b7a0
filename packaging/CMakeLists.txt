include(GNUInstallDirs)
set(docs ${CMAKE_INSTALL_DATADIR}/doc/petri)

install(TARGETS petri)
install(FILES petri.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES petri.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES petri.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES petri.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(DIRECTORY ../assets/golly-rules DESTINATION ${CMAKE_INSTALL_DATADIR}/petri)
install(FILES ../README.md ../DEVELOPERS.md DESTINATION ${docs})
install(FILES ../third_party/NOTICES.md DESTINATION ${docs}/third_party)
install(DIRECTORY ../docs ../examples DESTINATION ${docs} USE_SOURCE_PERMISSIONS)

# These end up inside the program, so their licences travel with it, as their packages state them.
foreach(package fonts-inter fonts-font-awesome libimgui-dev libglm-dev libasio-dev libcli11-dev nlohmann-json3-dev python3-glad)
  install(FILES /usr/share/doc/${package}/copyright DESTINATION ${docs}/third_party RENAME ${package} OPTIONAL)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME petri)
set(CPACK_PACKAGE_CONTACT "The Petri developers")
set(CPACK_PACKAGE_DESCRIPTION
  "Petri steps huge boards in real time on the GPU or the CPU, opens the usual\npattern files, and has a two-player game with hidden moves.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Loaded at run time, so the scan of linked libraries cannot find them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, libgl1-mesa-dri")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS golly)
include(CPack)
