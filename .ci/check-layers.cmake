# Fails the build if a file includes a header from a layer above its own, or calls the system outside gpu/platform.
# docs/architecture.md says what each layer is for.
cmake_minimum_required(VERSION 3.25)

# From the top down. A folder may include itself and those after it.
set(layers
  app
  ui/shell ui/views/course ui/export ui/views/owners ui/views/steps ui/views/cost ui/views/common ui/widgets ui/session
  ui/paint ui/course ui/reports ui/wording ui/files
  gpu/record gpu/examine gpu/diagnosis gpu/run gpu/steps gpu/analysis gpu/replay gpu/device gpu/emulator gpu/trace gpu/rules
  gpu/lower gpu/compile gpu/ptx gpu/source gpu/model gpu/expression gpu/platform)
list(JOIN layers | any_layer)
set(system_header "<(sys/|(unistd|fcntl|dlfcn|spawn|poll|sched|pthread|semaphore|iconv|windows)\\.h)")
set(widget_header "<Q([A-Za-z]*(Widget|Layout|Button|Dialog)|Label|Menu|Application)>")

cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH root)
file(GLOB_RECURSE files RELATIVE ${root} ${root}/app/* ${root}/ui/* ${root}/gpu/*)
list(FILTER files INCLUDE REGEX "\\.(h|cpp|cu)$")
list(FIND layers ui/widgets lowest_with_widgets)
foreach(file IN LISTS files)
  if(NOT file MATCHES "^(${any_layer})/")
    message(SEND_ERROR "${file} is in no layer. Add its folder to .ci/check-layers.cmake.")
    continue()
  endif()
  set(own ${CMAKE_MATCH_1})
  list(FIND layers ${own} own_place)
  file(STRINGS ${root}/${file} includes REGEX "^#include")
  foreach(include IN LISTS includes)
    if(include MATCHES "\"(${any_layer})/")
      list(FIND layers ${CMAKE_MATCH_1} place)
      if(place LESS own_place)
        message(SEND_ERROR "${file} has ${include}, but ${CMAKE_MATCH_1} lies above ${own}.")
      endif()
    # The stand-in runtime is compiled into the user's program, where none of our layers is.
    elseif(include MATCHES "${system_header}" AND NOT file MATCHES "^gpu/(platform|record/stand_in)/")
      message(SEND_ERROR "${file} has ${include}, but only gpu/platform calls the system.")
    elseif(include MATCHES "${widget_header}" AND own_place GREATER lowest_with_widgets)
      message(SEND_ERROR "${file} has ${include}, but ${own} has no widgets.")
    endif()
  endforeach()
endforeach()
