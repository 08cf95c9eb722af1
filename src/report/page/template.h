#ifndef PATHPROF_REPORT_PAGE_TEMPLATE_H
#define PATHPROF_REPORT_PAGE_TEMPLATE_H

#include "base/writer.h"

/* Writes web/page.html, with its styles, its scripts and this data in place. */
void page_template_write(Text json, Writer *out);

#endif
