/* common/colour.h
 *
 * Colours as people write them.
 */
#pragma once
#include <stdint.h>

/* 0xRRGGBB for six or three hex digits, with or without a #, or one of HTML's basic names;
 * otherwise 0. Black comes out just above that. */
uint32_t colour_parse(const char *text);
