samplesdir = $(pkgdatadir)
nobase_dist_samples_DATA = \
	samples/README.md \
	samples/collatz/collatz.c \
	samples/collatz/edge.llvmprof.out \
	samples/collatz/llvmprof.out \
	samples/collatz/program.bc \
	samples/collatz/program.path.bc \
	samples/library/hottest.c \
	samples/squeeze/edge.llvmprof.out \
	samples/squeeze/llvmprof.out \
	samples/squeeze/noisy.llvmprof.out \
	samples/squeeze/program.bc \
	samples/squeeze/program.path.bc \
	samples/squeeze/squeeze.c \
	samples/throws/edge.llvmprof.out \
	samples/throws/llvmprof.out \
	samples/throws/program.bc \
	samples/throws/program.path.bc \
	samples/throws/throws.cpp
