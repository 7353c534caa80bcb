# embed(TARGET symbol FILE) puts a file's bytes into the target as `const char symbol[]`, with a
# NUL after them, and their number as `const unsigned symbol_size`.
function(embed target symbol file)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
__asm__(".pushsection .rodata\n"
        ".global @symbol@, @symbol@_size\n"
        "@symbol@: .incbin \"@file@\"\n"
        "1: .byte 0\n"
        ".balign 4\n"
        "@symbol@_size: .int 1b - @symbol@\n"
        ".popsection\n");
]])
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS ${file})
  target_sources(${target} PRIVATE ${source})
endfunction()
