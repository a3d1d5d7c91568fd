/* The names that a program's embedded C may use. This is a C header. */
#ifndef PARLANCE_RUNTIME_EXECUTE_EMBEDDED_H
#define PARLANCE_RUNTIME_EXECUTE_EMBEDDED_H

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/types.h>
#include <unistd.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef int64_t ncptl_int;
#define NICS PRId64

extern int physrank;
extern int virtrank;
extern int suppress_output;
extern int ncptl_pagesize;
extern ncptl_int var_num_tasks;
extern ncptl_int var_bytes_sent;
extern ncptl_int var_msgs_sent;
extern ncptl_int var_bytes_received;
extern ncptl_int var_msgs_received;
extern ncptl_int var_total_bytes;
extern ncptl_int var_total_msgs;
extern ncptl_int var_bit_errors;

uint64_t ncptl_time(void);
__attribute__((noreturn, format(printf, 1, 2))) void ncptl_fatal(const char* format, ...);
void* ncptl_malloc(ncptl_int bytes, ncptl_int alignment);
void ncptl_free(void* memory);
void* ncptl_get_message_buffer(ncptl_int number);

#ifdef __cplusplus
}
#endif

#endif
