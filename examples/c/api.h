/* Rejoin's HTTP API, over libcurl. Calls block. */
#ifndef API_H
#define API_H

#include <stdbool.h>
#include <stddef.h>

_Noreturn void die(const char *what, const char *detail);

void api_log_in(const char *game_url, int profile_id, const char *password);
void api_log_out(void);

/* Gives the reply's JSON, which lasts until the next call. A failure ends the program. */
const char *api_call(const char *method, const char *path, const char *body);

/* Waits for an event of a join, passing over all others. Its JSON lasts until the next wait. */
const char *api_await(const char *type, const char *join);

/* Just enough JSON for this example. A real port should use a parser. */
const char *json_field(const char *object, const char *name); /* a member's value, or NULL */
const char *json_first(const char *array);                    /* an array's first item, or NULL */
const char *json_next(const char *item);                      /* the item after this one, or NULL */
bool json_text(const char *value, char *out, size_t size);    /* a string, with its escapes left in */

#endif
