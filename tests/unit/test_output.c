#include "output/table.h"
#include "suites.h"

enum { NAME, COUNT, TOTAL };

static const Column columns[] = {{"name", COLUMN_NAME}, {"count", COLUMN_NUMBER}, {"total", COLUMN_RUNNING}};

static Cell cell(void *source, size_t row, size_t column, Writer *scratch)
{
    static const char *const names[] = {"b_1", "=1+1,\"x\"", "\033[m|<a>\\\xff", "a"};
    static const uint64_t counts[] = {5, 1000, 0, 5};
    (void)source, (void)scratch;
    if (column == NAME)
        return cell_string(names[row]);
    return row == 2 ? cell_empty() : column == COUNT ? cell_integer(counts[row]) : cell_real(25);
}

static const char *render(TableOptions options)
{
    Writer out = writer_to_memory(arena);
    if (!table_write(arena, &(Table){columns, 3, 4, .cell = cell, .default_sort = "count"}, &options, &out, &error))
        return error.message;
    return text_copy(arena, writer_text(&out)).data;
}

static const char *const renderings[] = {
    [FORMAT_TEXT] = "name          count  total\n"
                    "=1+1,\"x\"      1,000  25.0%\n"
                    "b_1               5  50.0%\n"
                    "a                 5  75.0%\n"
                    "\\x1b[m|<a>\\\xc3\xbf\n",
    [FORMAT_CSV] = "name,count,total\n\"'=1+1,\"\"x\"\"\",1000,25.000000\nb_1,5,50.000000\na,5,75.000000\n\\x1b[m|<a>"
                   "\\\xc3\xbf,,\n",
    [FORMAT_TSV] = "name\tcount\ttotal\n'=1+1,\"x\"\t1000\t25.000000\nb_1\t5\t50.000000\na\t5\t75.000000\n\\x1b[m|<a>"
                   "\\\xc3\xbf\t\t\n",
    [FORMAT_JSON] =
        "[\n{\"name\":\"=1+1,\\\"x\\\"\",\"count\":1000,\"total\":25.000000},\n"
        "{\"name\":\"b_1\",\"count\":5,\"total\":50.000000},\n{\"name\":\"a\",\"count\":5,\"total\":75.000000},\n"
        "{\"name\":\"\\\\x1b[m|<a>\\\\\xc3\xbf\",\"count\":null,\"total\":null}\n]\n",
    [FORMAT_MARKDOWN] =
        "| name | count | total |\n| :-- | --: | --: |\n| =1+1,\"x\" | 1,000 | 25.0% |\n| b\\_1 | 5 | 50.0% |\n"
        "| a | 5 | 75.0% |\n| \\\\x1b\\[m\\|&lt;a>\\\\\xc3\xbf |  |  |\n",
    [FORMAT_LATEX] =
        "% needs \\usepackage{booktabs}\n\\begin{tabular}{lrr}\n\\toprule\nname & count & total \\\\\n\\midrule\n"
        "=1+1,\\texttt{\"}x\\texttt{\"} & 1,000 & 25.0\\% \\\\\nb\\_1 & 5 & 50.0\\% \\\\\na & 5 & 75.0\\% \\\\\n"
        "\\textbackslash{}x1b{[}m\\textbar{}\\textless{}a\\textgreater{}\\textbackslash{}\xc3\xbf &  &  \\\\\n"
        "\\bottomrule\n\\end{tabular}\n",
};

START_TEST(text_stays_text_in_every_format)
{
    ck_assert_str_eq(render((TableOptions){(Format)_i}), renderings[_i]);
}
END_TEST

START_TEST(rows_are_filtered_sorted_and_cut)
{
    const Filter *letters = filter_new(arena, "^[a-z]", nullptr, &error);
    ck_assert_str_eq(render((TableOptions){FORMAT_CSV, "name", "name", .filter = letters}), "name\na\nb_1\n");
    ck_assert_str_eq(render((TableOptions){FORMAT_CSV, "name", "name:desc", .filter = letters}), "name\nb_1\na\n");
    ck_assert_str_eq(render((TableOptions){FORMAT_CSV, "count, name", "count:asc", 2}), "count,name\n5,b_1\n5,a\n");
    ck_assert_str_eq(render((TableOptions){FORMAT_CSV, "count", "count:asc"}), "count\n5\n5\n1000\n\"\"\n");
    ck_assert_str_eq(render((TableOptions){FORMAT_TEXT, "count", .top = 1}),
                     "count\n1,000\n... and 3 more; --top 0 shows all\n");
    ck_assert_ptr_nonnull(strstr(render((TableOptions){.columns = "cuont"}), "Did you mean 'count'?"));
}
END_TEST

void output_tests(TCase *tests)
{
    tcase_add_loop_test(tests, text_stays_text_in_every_format, FORMAT_TEXT, FORMAT_LATEX + 1);
    tcase_add_test(tests, rows_are_filtered_sorted_and_cut);
}
