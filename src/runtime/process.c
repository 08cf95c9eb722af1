#include "runtime/runtime.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <stdlib.h>
#include <unistd.h>

static Process this_process;

static uint64_t find_build_id(const uint8_t *notes, size_t size)
{
    for (size_t at = 0; at + sizeof(ElfW(Nhdr)) <= size;) {
        const ElfW(Nhdr) *note = (const ElfW(Nhdr) *)(notes + at);
        const size_t content = at + sizeof *note + note->n_namesz + -note->n_namesz % 4;
        at = content + note->n_descsz + -note->n_descsz % 4;
        if (note->n_type == NT_GNU_BUILD_ID && at <= size)
            return recording_checksum(notes + content, note->n_descsz);
    }
    return 0;
}

/* The executable comes first, and the result ends the walk. */
static int inspect_executable(struct dl_phdr_info *info, [[maybe_unused]] size_t info_size, void *context)
{
    Process *process = context;
    for (const ElfW(Phdr) *segment = info->dlpi_phdr; segment < info->dlpi_phdr + info->dlpi_phnum; segment++) {
        const uintptr_t start = info->dlpi_addr + segment->p_vaddr;
        if (segment->p_type == PT_LOAD) {
            process->start = process->end ? process->start : start;
            process->end = start + segment->p_memsz;
        } else if (segment->p_type == PT_NOTE && !process->build_id) {
            /* NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as integers */
            process->build_id = find_build_id((const uint8_t *)start, segment->p_memsz);
        }
    }
    return 1;
}

/* As LLVM's runtime wrote it, with a space after each argument. */
static void read_command(Buffer *command)
{
    char part[512];
    const int file = open("/proc/self/cmdline", O_RDONLY | O_CLOEXEC);
    for (ssize_t size; command->size < RECORDING_LONGEST_COMMAND && (size = read(file, part, sizeof part)) > 0;)
        pathprof_rt_put_bytes(command, part, (size_t)size);
    if (file >= 0)
        close(file);
    if (!command->size)
        pathprof_rt_put_bytes(command, program_invocation_name, strlen(program_invocation_name) + 1);
    if (command->size > RECORDING_LONGEST_COMMAND)
        command->size = RECORDING_LONGEST_COMMAND;
    for (size_t i = 0; i < command->size; i++)
        if (!command->data[i] || i + 1 == command->size)
            command->data[i] = ' ';
}

static void choose_output(Process *process)
{
    const char *name = secure_getenv("LLVMPROF_OUTPUT");
    if (!name || !*name)
        name = "llvmprof.out";
    char folder[PATH_MAX];
    if (*name != '/' && getcwd(folder, sizeof folder)) {
        pathprof_rt_put_bytes(&process->output, folder, strlen(folder));
        pathprof_rt_put_bytes(&process->output, "/", 1);
    }
    process->pattern_start = process->output.size;
    pathprof_rt_put_bytes(&process->output, name, strlen(name) + 1);
}

const Process *pathprof_rt_process()
{
    if (!this_process.end)
        dl_iterate_phdr(inspect_executable, &this_process);
    return &this_process;
}

void pathprof_rt_note_surroundings()
{
    Buffer name = {};
    pathprof_rt_put_bytes(&name, program_invocation_short_name, strlen(program_invocation_short_name) + 1);
    this_process.name = name.data ? (const char *)name.data : "";
    read_command(&this_process.command);
    choose_output(&this_process);
}
