/* Writes JSON as a stream, putting in the commas. */
#ifndef PATHPROF_OUTPUT_JSON_H
#define PATHPROF_OUTPUT_JSON_H

#include "base/writer.h"

typedef struct {
    Writer *out;
    Writer cleaned;
    bool follows_item; /* so the next one needs a comma */
} Json;

static inline Json json_to(Writer *out)
{
    return (Json){.out = out, .cleaned = writer_to_memory(out->arena)};
}

/* Starts an item, which the caller writes to the writer that this returns. */
static inline Writer *json_item(Json *json)
{
    if (json->follows_item)
        put_char(json->out, ',');
    json->follows_item = true;
    return json->out;
}

/* Starts an item that is an array or an object, by its bracket. */
static inline void json_open(Json *json, char bracket)
{
    put_char(json_item(json), bracket);
    json->follows_item = false;
}

static inline void json_close(Json *json, char bracket)
{
    put_char(json->out, bracket);
    json->follows_item = true;
}

/* Names the next item of an object. The name is the program's own, and needs no escapes. */
void json_key(Json *json, const char *name);

/* Adds any bytes as a string, by way of text_clean(). */
void json_text(Json *json, Text text);

void json_null(Json *json);

#endif
