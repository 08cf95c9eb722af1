/* For figures that are shown both as a record, a line to each, and as a row among others. List the columns once, as
 * X(index, name, type, heading, label), and pass one of these for X. */
#ifndef PATHPROF_REPORT_TABLES_RECORD_COLUMNS_H
#define PATHPROF_REPORT_TABLES_RECORD_COLUMNS_H

#define COLUMN_WITH_HEADING(index, its_name, its_type, its_heading, its_label) \
    [index] = {.name = (its_name), .type = (its_type), .heading = (its_heading)},
#define COLUMN_WITH_LABEL(index, its_name, its_type, its_heading, its_label) \
    COLUMN_WITH_HEADING(index, its_name, its_type, its_label, its_label)

#endif
