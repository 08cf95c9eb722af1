#ifndef PATHPROF_REPORT_PAGE_TEMPLATE_H
#define PATHPROF_REPORT_PAGE_TEMPLATE_H

/* web/page.html with its style and scripts in place, ending in a NUL byte. local.mk makes the definition. */
extern const unsigned char page_template[];

#endif
