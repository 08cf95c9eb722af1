libcore_la_SOURCES += \
	src/report/page/code.c \
	src/report/page/code.h \
	src/report/page/code_ir.c \
	src/report/page/code_routes.c \
	src/report/page/code_source.c \
	src/report/page/page.c \
	src/report/page/page.h \
	src/report/page/page_data.c \
	src/report/page/page_data.h \
	src/report/page/template.h

page_html = $(srcdir)/src/report/page/web/page.html
page_styles = \
	$(srcdir)/src/report/page/web/frame.css \
	$(srcdir)/src/report/page/web/detail.css
page_scripts = \
	$(srcdir)/src/report/page/web/dom.js \
	$(srcdir)/src/report/page/web/data.js \
	$(srcdir)/src/report/page/web/code.js \
	$(srcdir)/src/report/page/web/grid.js \
	$(srcdir)/src/report/page/web/rows.js \
	$(srcdir)/src/report/page/web/curve.js \
	$(srcdir)/src/report/page/web/listing.js \
	$(srcdir)/src/report/page/web/layout.js \
	$(srcdir)/src/report/page/web/graph.js \
	$(srcdir)/src/report/page/web/detail.js \
	$(srcdir)/src/report/page/web/summary.js \
	$(srcdir)/src/report/page/web/explorer.js \
	$(srcdir)/src/report/page/web/suite.js \
	$(srcdir)/src/report/page/web/main.js
dagre_notice = $(srcdir)/src/report/page/web/dagre_notice.txt
EXTRA_DIST += $(page_html) $(page_styles) $(page_scripts) $(dagre_notice)
nodist_libcore_la_SOURCES += generated/page_template.c
CLEANFILES += generated/page_template.c

generated/page_template.c: $(page_html) $(page_styles) $(page_scripts) $(dagre_notice) $(DAGRE) config.h
	$(AM_V_GEN)$(MKDIR_P) generated && { \
	    echo '#include "report/page/template.h"' && echo 'const unsigned char page_template[] = {' && { \
	        sed '/^<style>$$/q' $(page_html) && cat $(page_styles) && \
	        sed -n '/^<\/style>$$/,/^<script id="dagre">$$/p' $(page_html) && \
	        { test -z '$(DAGRE)' || { cat $(dagre_notice) '$(DAGRE)' && echo; }; } && \
	        sed '1,/^<script id="dagre">$$/d; /^<script type="module">$$/q' $(page_html) && cat $(page_scripts) && \
	        sed '1,/^<script type="module">$$/d' $(page_html); \
	    } | od -A n -v -t u1 | sed 's/[0-9][0-9]*/&,/g' && echo '0};'; \
	} >$@.new && mv $@.new $@
