/* server/base/vectorised.h
 *
 * Marks a function to be compiled for several widths of vector, of which the widest that the
 * processor has is chosen when the program starts. Every width gives the same bits.
 */
#pragma once

#if defined(__x86_64__) && !defined(__SANITIZE_THREAD__) && !defined(BOROUGH_PLAIN_KERNEL)
#define VECTORISED __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define VECTORISED
#endif
