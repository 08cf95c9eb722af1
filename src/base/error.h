/* Failures as values: the library never prints and never exits. */
#ifndef PATHPROF_BASE_ERROR_H
#define PATHPROF_BASE_ERROR_H

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

typedef enum {
    STATUS_OK,
    STATUS_DAMAGED,     /* the input breaks its own format */
    STATUS_UNSUPPORTED, /* sound input of another kind, or past a limit */
    STATUS_MISFIT,      /* inputs that do not belong together */
    STATUS_SYSTEM,      /* reading, writing or allocating failed */
    STATUS_USAGE,       /* the caller asked for something meaningless */
} Status;

/* The message is one line. It may quote a file's bytes, so show it through put_clean(). */
typedef struct {
    Status status;
    char message[1024];
} Error;

void error_set(Error *error, Status status, const char *format, ...) PRINTF_LIKE(3);

/* Sets the error and yields false, for `return FAIL(...)`. */
#define FAIL(error, status, ...) (error_set(error, status, __VA_ARGS__), false)

#endif
