/* Lets a program that pathprof-cc builds choose what is recorded. With another compiler the calls do nothing. */
#ifndef PATHPROF_RECORD_H
#define PATHPROF_RECORD_H

#ifdef PATHPROF_RECORDING

#ifdef __cplusplus
extern "C" {
#endif

/* Forgets what all threads have counted since the last write. Any thread or signal handler may call it. */
__attribute__((visibility("default"))) void pathprof_record_reset(void);

/* Appends what all threads have counted since the last write or reset to the profile, as a run. Any thread or signal
 * handler may call it. Returns 0, or -1 if the file could not be written; the next write then includes these counts. */
__attribute__((visibility("default"))) int pathprof_record_write(void);

#ifdef __cplusplus
}
#endif

/* Put before a function to leave it out of the profile. */
#define PATHPROF_EXCLUDE __attribute__((no_profile_instrument_function))

#else

static __inline__ void pathprof_record_reset(void)
{
}

static __inline__ int pathprof_record_write(void)
{
    return 0;
}

#define PATHPROF_EXCLUDE

#endif

#endif
