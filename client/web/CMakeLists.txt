# Bundles the web client and embeds it in the library `web_assets`, for server/cli/web_assets.c.
find_program(NODE NAMES node nodejs REQUIRED)
find_program(NPM npm REQUIRED)
find_program(GZIP gzip REQUIRED)

set(installed ${CMAKE_CURRENT_BINARY_DIR}/packages.stamp)
add_custom_target(web_packages
  COMMAND ${CMAKE_COMMAND} -DNPM=${NPM} -DROOT=${PROJECT_SOURCE_DIR} -DSTAMP=${installed}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/InstallPackages.cmake
  BYPRODUCTS ${installed}
  COMMENT "Checking the npm packages"
  VERBATIM)

# The module lies among the sources for tsc and editors. Every build folder writes it, so it is
# touched only when it differs.
set(protocol ${CMAKE_CURRENT_SOURCE_DIR}/src/generated/protocol.ts)
add_custom_command(OUTPUT ${protocol}
  COMMAND generate-typescript protocol.ts
  COMMAND ${CMAKE_COMMAND} -E copy_if_different protocol.ts ${protocol}
  DEPENDS generate-typescript
  COMMENT "Generating the protocol's TypeScript"
  VERBATIM)

set(site ${CMAKE_CURRENT_BINARY_DIR}/site)
set(names index.html favicon.svg main.js main.css licences.txt)
list(TRANSFORM names PREPEND ${site}/ OUTPUT_VARIABLE files)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.ts src/*.tsx src/*.css static/*)
add_custom_command(OUTPUT ${files}
  COMMAND ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/bundle.mjs ${site}
  DEPENDS browsers.mjs bundle.mjs tsconfig.json ${sources} ${protocol} ${installed}
  COMMENT "Bundling the web client"
  VERBATIM)

add_library(web_assets STATIC)
add_dependencies(web_assets web_packages)
foreach(name IN LISTS names)
  add_custom_command(OUTPUT ${site}/${name}.gz
    COMMAND ${GZIP} -9nkf ${site}/${name}
    DEPENDS ${site}/${name}
    VERBATIM)
  string(MAKE_C_IDENTIFIER web_${name} symbol)
  embed(web_assets ${symbol} ${site}/${name})
  embed(web_assets ${symbol}_gz ${site}/${name}.gz)
endforeach()
