// Two files side by side in the terminal, with the lines that they share level with each other.
#ifndef REPORT_COMPARISON_H
#define REPORT_COMPARISON_H

// Both must be plain text. A line that is too long for its column goes on in the next row.
void print_side_by_side(const char *left_title, const char *left_path, const char *right_title,
                        const char *right_path);

#endif
