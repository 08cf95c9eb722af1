#include "legacy/library_calls.h"

#include <stdio.h>

/* Library functions that come back to their caller. Small programs often use no others, and then their counts must
 * balance exactly, which makes the test of fit much sharper. */
static const char returning_functions[] =
    " printf fprintf sprintf snprintf vprintf vfprintf vsnprintf puts fputs putchar putc fputc fwrite fflush perror"
    " scanf fscanf sscanf __isoc99_scanf __isoc99_fscanf __isoc99_sscanf getchar getc fgetc fgets fread fopen fclose"
    " _IO_getc _IO_putc feof malloc calloc realloc free atoi atol atof strtol strtoul strtod getenv rand srand qsort"
    " memcpy memmove memset memcmp memchr strlen strcmp strncmp strcpy strncpy strcat strchr strrchr strstr strdup"
    " abs labs fabs sqrt pow exp log sin cos floor ceil time clock gettimeofday __ctype_b_loc __errno_location "
    " tan asin acos atan atan2 sinh cosh tanh log2 log10 exp2 fmod frexp ldexp modf round trunc rint hypot cbrt"
    " sqrtf powf expf logf sinf cosf tanf fabsf floorf ceilf toupper tolower isalpha isdigit isalnum isspace isupper"
    " islower __ctype_toupper_loc __ctype_tolower_loc strncat strspn strcspn strpbrk strtok strcasecmp strncasecmp"
    " strerror strtoll strtoull bcopy bzero bsearch random srandom drand48 lrand48 srand48 ungetc ferror fileno fseek"
    " ftell rewind setbuf setvbuf open close read write lseek unlink remove isatty getpid getrusage times atexit"
    " localtime gmtime strftime __cxa_atexit __cxa_allocate_exception __cxa_free_exception __cxa_begin_catch"
    " __cxa_end_catch __cxa_get_exception_ptr __cxa_guard_acquire __cxa_guard_release __cxa_guard_abort _ZdlPv _ZdaPv ";

static const char calling_back[] = " qsort bsearch ";
static const char ending_threads[] = " pthread_exit pthread_cancel thrd_exit ";
static const char exiting[] = " exit err errx verr verrx error error_at_line ";
static const char jumping[] = " longjmp _longjmp siglongjmp __longjmp_chk llvm.eh.sjlj.longjmp setcontext swapcontext ";
static const char throwing[] =
    " __cxa_throw __cxa_rethrow _Unwind_Resume _Unwind_Resume_or_Rethrow _Unwind_RaiseException"
    " _Unwind_SjLj_Resume llvm.eh.resume ";
static const char allocating[] = " _Znwm _Znwj _Znam _Znaj ";
static const char handling_signals[] = " signal sigaction sigset bsd_signal __sysv_signal ";

/* LLVM's runtime writes the profile from an exit handler, so a run that got to one of these left none. */
static const char aborting[] = " abort _exit _Exit __assert_fail __assert_rtn __stack_chk_fail _ZSt9terminatev ";

static bool is_among(const char *list, Text name)
{
    char word[32];
    return (size_t)snprintf(word, sizeof word, " %.*s ", TEXT_ARGS(name)) < sizeof word && strstr(list, word);
}

bool library_call_returns(Text name)
{
    return is_among(returning_functions, name);
}

bool library_call_ends_thread(Text name)
{
    return is_among(ending_threads, name);
}

void library_call_describe(Text name, CallSite *site)
{
    site->handles_signals = is_among(handling_signals, name);
    if (is_among(exiting, name) || library_call_ends_thread(name)) {
        site->escapes = ESCAPE_EXIT | ESCAPE_IS_NAMED;
    } else if (is_among(jumping, name)) {
        site->escapes = ESCAPE_JUMP | ESCAPE_IS_NAMED;
    } else if (is_among(throwing, name)) {
        site->escapes = ESCAPE_THROW | ESCAPE_IS_NAMED;
    } else if (is_among(allocating, name)) {
        site->escapes = ESCAPE_THROW;
    } else if (library_call_returns(name) || is_among(aborting, name) || site->handles_signals) {
        site->is_indirect = is_among(calling_back, name);
    } else {
        site->escapes = ESCAPE_ANY;
        site->is_indirect = true;
    }
}
