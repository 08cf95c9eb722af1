#include "cli/merge_inputs.h"

#include "base/folder.h"
#include "base/lines.h"
#include "cli/options.h"

enum { LARGEST_LIST = 256 << 20, OPENED_AHEAD = 1024, WORTH_THREADS = 64 };

static bool add_folder(Invocation *call, MergeInputs *inputs, const char *folder, uint64_t weight);

/* A link to a folder is not followed, because it could lead in a circle. */
static bool add_entry(Invocation *call, MergeInputs *inputs, const FolderEntry *entry, uint64_t weight)
{
    const char *path = entry->path.data;
    struct stat file;
    const bool is_examined = !entry->is_plain_file && !lstat(path, &file);
    if (is_examined && S_ISDIR(file.st_mode))
        return add_folder(call, inputs, path, weight);
    /* What cannot be examined is taken for a file, so that opening it gives the message. */
    if (!is_examined || (S_ISLNK(file.st_mode) && stat(path, &file)) || S_ISREG(file.st_mode))
        VEC_PUSH(call->arena, *inputs) = (MergeInput){.path = path, .weight = weight, .from_folder = true};
    else if (S_ISDIR(file.st_mode))
        notes_add(&call->notes, "%s: this link to a folder is not followed; name it to merge what it holds", path);
    return true;
}

static bool add_folder(Invocation *call, MergeInputs *inputs, const char *folder, uint64_t weight)
{
    FolderEntries entries;
    bool done = folder_list(call->arena, folder, &entries, call->error);
    for (size_t i = 0; done && i < entries.count; i++)
        done = add_entry(call, inputs, &entries.items[i], weight);
    return done;
}

static bool add_path(Invocation *call, MergeInputs *inputs, const char *path, uint64_t weight)
{
    struct stat file;
    if (strcmp(path, "-") != 0 && !stat(path, &file) && S_ISDIR(file.st_mode))
        return add_folder(call, inputs, path, weight);
    VEC_PUSH(call->arena, *inputs) = (MergeInput){.path = path, .weight = weight};
    return true;
}

/* Splits "WEIGHT,FILE". False if there is no number before a comma. */
static bool split_weight(Text text, uint64_t *weight, Text *path)
{
    const char *comma = memchr(text.data, ',', text.length);
    if (!comma || !text_to_number(text_trim((Text){text.data, (size_t)(comma - text.data)}), 10, weight))
        return false;
    *path = text_trim((Text){comma + 1, (size_t)(text.data + text.length - comma - 1)});
    return true;
}

static bool add_weighted(Invocation *call, MergeInputs *inputs, const char *value)
{
    uint64_t weight;
    Text path;
    if (!split_weight(text_of(value), &weight, &path) || !weight || !path.length)
        return FAIL_USAGE(call, "--weighted-input takes WEIGHT,FILE with a whole weight above 0, not '%s'", value);
    return add_path(call, inputs, text_copy(call->arena, path).data, weight);
}

static bool add_list(Invocation *call, MergeInputs *inputs, const char *list_path)
{
    Input *list = input_open(call->arena, list_path, call->error);
    Bytes bytes;
    if (!list || !input_read_whole(list, LARGEST_LIST, &bytes, call->error))
        return false;
    VEC_PUSH(call->arena, call->inputs) = list;
    const uint8_t *zero = memchr(bytes.data, 0, bytes.size);
    if (zero)
        return FAIL(
            call->error, STATUS_UNSUPPORTED,
            "%s: offset %td: this is binary or UTF-16; --input-files takes UTF-8 text with a file name on each line",
            input_name(list), zero - bytes.data);
    for (Lines lines = lines_start(bytes); lines.line.length; lines_take(&lines)) {
        uint64_t weight;
        Text path = lines.line;
        if (!split_weight(lines.line, &weight, &path))
            weight = 1;
        if (!weight || !path.length)
            return FAIL(call->error, STATUS_DAMAGED, "%s: line %zu should be FILE or WEIGHT,FILE with a weight above 0",
                        input_name(list), lines.number);
        if (!add_path(call, inputs, text_copy(call->arena, path).data, weight))
            return false;
    }
    return true;
}

static bool add_each(Invocation *call, MergeInputs *inputs, const char *option, const char *alias,
                     bool (*add)(Invocation *, MergeInputs *, const char *))
{
    for (size_t i = 0; i < call->given.count; i++) {
        const char *name = call->given.items[i].option->name;
        if ((!strcmp(name, option) || !strcmp(name, alias)) && !add(call, inputs, call->given.items[i].value))
            return false;
    }
    return true;
}

bool merge_inputs_gather(Invocation *call, MergeInputs *inputs)
{
    for (size_t i = 0; i < call->operands.count; i++)
        if (!add_path(call, inputs, call->operands.items[i], 1))
            return false;
    if (!add_each(call, inputs, "weighted-input", "", add_weighted) ||
        !add_each(call, inputs, "input-files", "f", add_list))
        return false;
    size_t standard_uses = 0;
    for (size_t i = 0; i < call->inputs.count; i++)
        standard_uses += input_is_standard(call->inputs.items[i]);
    for (size_t i = 0; i < inputs->count; i++)
        standard_uses += !strcmp(inputs->items[i].path, "-");
    if (standard_uses > 1)
        return FAIL_USAGE(call, "standard input can be read only once");
    if (!inputs->count && !call->operands.count && !option_given(call, "input-files") && !option_given(call, "f") &&
        !option_given(call, "weighted-input"))
        return FAIL_USAGE(call, "merge needs the profiles to merge");
    return inputs->count ||
           FAIL(call->error, STATUS_SYSTEM,
                "the folders and lists that were given hold no files; run the instrumented program first");
}

/* A failure is kept, because a pipe cannot be tried again. */
static void try_to_open(Arena *arena, MergeInput *input)
{
    if (input->input || input->failure)
        return;
    Error error;
    input->input = input_open(arena, input->path, &error);
    input->type = input->input ? file_type_of(input->input) : FILE_UNKNOWN;
    input->failure = input->input ? nullptr : COPY_ARRAY(arena, &error, 1);
}

bool merge_input_open(Invocation *call, MergeInput *input)
{
    try_to_open(call->arena, input);
    if (!input->input)
        *call->error = *input->failure;
    return input->input != nullptr;
}

static bool open_item(void *context, size_t item, Worker *worker, Error *)
{
    try_to_open(worker->arena, (MergeInput *)context + item);
    return true;
}

bool merge_inputs_open_ahead(Invocation *call, MergeInputs *inputs, size_t next)
{
    const size_t count = MIN(inputs->count - next, OPENED_AHEAD);
    if (next % OPENED_AHEAD || count < WORTH_THREADS || pool_size(call->pool) == 1)
        return true;
    return pool_run(call->pool, count, true, open_item, inputs->items + next, call->error);
}

bool merge_input_is_stray(const MergeInput *input)
{
    const char *name = text_base_name(text_of(input->path)).data;
    return input->from_folder && input->type != FILE_PROFRAW && !strstr(name, ".prof") && !strstr(name, "llvmprof");
}
