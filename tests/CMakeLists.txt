find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE lists CONFIGURE_DEPENDS */CMakeLists.txt)
list(REMOVE_ITEM lists ${CMAKE_CURRENT_LIST_FILE})
if(WIN32)
  # These drive an X11 window, or use what is built for Linux alone.
  list(FILTER lists EXCLUDE REGEX "/tests/(ui/[a-z]+|window|window_support|install)/CMakeLists.txt$")
endif()
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
