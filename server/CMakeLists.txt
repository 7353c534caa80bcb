# Each folder is a library that links only those above it in this list.
foreach(layer base world sim command game found export store sql run lab view inspector net host cli)
  add_subdirectory(${layer})
endforeach()
