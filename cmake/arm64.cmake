# Cross-builds for 64-bit Arm, with Debian's gcc-aarch64-linux-gnu and qemu-user:
#
#     cmake -B build-arm64 --toolchain cmake/arm64.cmake -DCMAKE_SYSROOT=FOLDER
#
# FOLDER holds the unpacked arm64 libraries, as packaging/check-hashes makes it.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CMAKE_SYSROOT)
if(NOT CMAKE_SYSROOT)
  message(FATAL_ERROR "Set CMAKE_SYSROOT to a folder of arm64 libraries.")
endif()

# The build runs its own generators and programs.
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -L ${CMAKE_SYSROOT})

set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(ENV{PKG_CONFIG_SYSROOT_DIR} ${CMAKE_SYSROOT})
set(ENV{PKG_CONFIG_LIBDIR}
    ${CMAKE_SYSROOT}/usr/lib/aarch64-linux-gnu/pkgconfig:${CMAKE_SYSROOT}/usr/share/pkgconfig)
