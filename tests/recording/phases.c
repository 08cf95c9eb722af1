/* Reset and write-now, and a function that is left out.
 * calls: main=0 setup=0 phase=7 hidden= */
#include "common.h"

#include <pathprof-record.h>
#include <signal.h>

MARK(setup)
MARK(phase)

PATHPROF_EXCLUDE KEEP void hidden(int count)
{
    while (count--)
        phase();
}

int main(void)
{
    setup();
    pathprof_record_reset();
    hidden(3);
    pathprof_record_write();
    setup();
    pathprof_record_reset();
    hidden(4);
}
