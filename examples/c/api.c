#include "api.h"

#include <curl/curl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static CURL *curl;
static const char *base_url;
static char token[256], cursor[256];
static char *reply;

_Noreturn void die(const char *what, const char *detail) {
    fprintf(stderr, "join: %s: %s\n", what, detail);
    exit(1);
}

const char *api_call(const char *method, const char *path, const char *body) {
    char url[2048], authorization[300];
    snprintf(url, sizeof url, "%s%s", base_url, path);
    snprintf(authorization, sizeof authorization, "Authorization: Bearer %s", token);
    struct curl_slist *headers = curl_slist_append(NULL, "Content-Type: application/json");
    if (*token)
        headers = curl_slist_append(headers, authorization);

    free(reply);
    size_t length;
    FILE *out = open_memstream(&reply, &length);
    if (!out)
        die(path, "out of memory");
    curl_easy_reset(curl); /* The connection stays open. */
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, method);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, out);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, 30L);
    if (body)
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, body);
    CURLcode outcome = curl_easy_perform(curl);
    fclose(out);
    curl_slist_free_all(headers);

    long status = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    if (outcome != CURLE_OK)
        die(url, curl_easy_strerror(outcome));
    if (status / 100 != 2)
        die(path, reply); /* A problem document, whose "detail" names the cause. */
    return reply;
}

void api_log_in(const char *game_url, int profile_id, const char *password) {
    base_url = game_url;
    if (!(curl = curl_easy_init()))
        die("libcurl", "cannot start");
    char body[4096];
    size_t at = (size_t)sprintf(body, "{\"profileId\":%d,\"password\":\"", profile_id);
    for (const unsigned char *c = (const unsigned char *)password; *c && at < sizeof body - 16; c++)
        at += (size_t)sprintf(body + at, *c < ' ' || *c == '"' || *c == '\\' ? "\\u%04x" : "%c", *c);
    strcpy(body + at, "\"}");
    const char *session = api_call("POST", "/v1/sessions", body);
    if (!json_text(json_field(session, "token"), token, sizeof token) ||
        !json_text(json_field(session, "cursor"), cursor, sizeof cursor))
        die("not a session", session);
}

void api_log_out(void) {
    api_call("DELETE", "/v1/sessions/current", NULL);
    curl_easy_cleanup(curl);
}

static bool has(const char *object, const char *name, const char *expected) {
    char text[128];
    return json_text(json_field(object, name), text, sizeof text) && strcmp(text, expected) == 0;
}

const char *api_await(const char *type, const char *join) {
    /* One reply may hold both the host's answer and its candidates, so what is unread is kept. */
    static char *batch;
    static const char *unread;
    for (time_t deadline = time(NULL) + 30; time(NULL) < deadline;) {
        while (unread) {
            const char *event = unread;
            unread = json_next(event);
            if (has(event, "type", type) && has(event, "join", join))
                return event;
        }
        char path[1024];
        char *after = curl_easy_escape(curl, cursor, 0);
        snprintf(path, sizeof path, "/v1/events?wait=5&after=%s", after ? after : "");
        curl_free(after);
        free(batch);
        batch = strdup(api_call("GET", path, NULL));
        json_text(json_field(batch, "cursor"), cursor, sizeof cursor);
        unread = json_first(json_field(batch, "events"));
    }
    die(type, "this event did not come");
}

static const char *skip_space(const char *at) { return at + strspn(at, " \t\r\n"); }

/* Gives the comma, colon or bracket that ends a value. */
static const char *end_of(const char *at) {
    bool quoted = false;
    for (int depth = 0; *at && (quoted || depth > 0 || !strchr(",:]}", *at)); at++) {
        if (quoted && *at == '\\' && at[1])
            at++;
        else if (*at == '"')
            quoted = !quoted;
        else if (!quoted)
            depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
    }
    return at;
}

const char *json_first(const char *array) {
    if (!array || (*array != '[' && *array != '{'))
        return NULL;
    const char *item = skip_space(array + 1);
    return *item == ']' || *item == '}' ? NULL : item;
}

const char *json_next(const char *item) {
    const char *end = item ? end_of(item) : "";
    return *end == ',' || *end == ':' ? skip_space(end + 1) : NULL;
}

const char *json_field(const char *object, const char *name) {
    char text[64];
    for (const char *key = json_first(object); key; key = json_next(json_next(key)))
        if (json_text(key, text, sizeof text) && strcmp(text, name) == 0)
            return json_next(key);
    return NULL;
}

bool json_text(const char *value, char *out, size_t size) {
    if (!value || *value != '"')
        return false;
    size_t length = 0;
    for (value++; value[length] && value[length] != '"'; length++)
        length += value[length] == '\\' && value[length + 1];
    if (length >= size)
        return false;
    memcpy(out, value, length);
    out[length] = '\0';
    return true;
}
