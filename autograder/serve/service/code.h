// A student's file, which travels in base64 because C source need not be UTF-8.
#ifndef SERVE_SERVICE_CODE_H
#define SERVE_SERVICE_CODE_H

// NULL if it is a text file that the grader would read, or else what is wrong with it.
const char *problem_with_code(const char *base64);

// As UTF-8, for the board. The caller frees it.
char *code_to_show(const char *base64);

#endif
