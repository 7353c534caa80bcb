# Runs `npm ci` in ROOT unless node_modules already matches the lockfile, which several build
# folders may check at once. STAMP changes when the lockfile does.
set(lockfile ${ROOT}/package-lock.json)
set(marker ${ROOT}/node_modules/.installed)

# `npm ci` empties node_modules, so the lock lives beside the generated sources.
file(LOCK ${CMAKE_CURRENT_LIST_DIR}/src/generated/npm.lock)
file(SHA256 ${lockfile} wanted)
set(found "")
if(EXISTS ${marker})
  file(READ ${marker} found)
endif()
if(NOT found STREQUAL wanted)
  execute_process(COMMAND ${NPM} ci --include=dev --ignore-scripts
                  WORKING_DIRECTORY ${ROOT} COMMAND_ERROR_IS_FATAL ANY)
  file(WRITE ${marker} ${wanted})
endif()
file(CONFIGURE OUTPUT ${STAMP} CONTENT ${wanted})
