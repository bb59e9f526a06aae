/* Logs in, joins a server, and exchanges a datagram with its host. */
#include "api.h"
#include "path.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void join(struct path *path, const char *server) {
    char route[256], body[64], reason[2048] = "no reason given";
    snprintf(route, sizeof route, "/v1/servers/%s/joins", server);
    snprintf(body, sizeof body, "{\"port\":%d}", path_open(path));
    json_text(json_field(api_call("POST", route, body), "id"), path->join, sizeof path->join);

    const char *answer = api_await("join.answered", path->join);
    json_text(json_field(answer, "reason"), reason, sizeof reason);
    if (!json_text(json_field(answer, "key"), path->key, sizeof path->key))
        die("refused", reason);
    path_find(path, json_field(answer, "address"));
}

/* Stands for the game's loop. Datagrams get lost, so it greets the host until there is an answer. */
static bool play(const struct path *path) {
    const char *greeting = "Hello from C";
    char datagram[1501];
    for (int round = 0; round < 200; round++) {
        if (round % 40 == 0)
            path_keep_alive(path);
        path_send(path, greeting, strlen(greeting));
        if (path_receive(path, datagram, sizeof datagram)) {
            printf("The host says: %s\n", datagram);
            return true;
        }
    }
    return false;
}

int main(int argc, char **argv) {
    const char *password = getenv("REJOIN_PASSWORD");
    if (argc != 4 || !password)
        die("usage", "REJOIN_PASSWORD=... join GAME_URL PROFILE_ID SERVER_ID");
    api_log_in(argv[1], atoi(argv[2]), password);

    struct path path;
    join(&path, argv[3]);
    printf("Connected: %s\n", (const char *[]){"LAN", "DIRECT", "RELAY"}[path.kind]);
    bool answered = play(&path);
    path_close(&path);
    api_log_out();
    if (!answered)
        die("the host", "its game did not answer");
    return 0;
}
