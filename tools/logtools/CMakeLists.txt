foreach(folder common extract merge unmerge)
  add_subdirectory(${folder})
endforeach()
