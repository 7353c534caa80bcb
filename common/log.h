/* common/log.h
 *
 * A line on standard error for whoever runs the program. Players' names and other outside text
 * cannot add lines or terminal codes to it.
 */
#pragma once

void log_line(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Each line of a text that ends in a newline, or is NULL. */
void log_lines(const char *text);
