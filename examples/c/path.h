/* The joiner's side of the exchange in docs/protocols/nat.md, over IPv4. */
#ifndef PATH_H
#define PATH_H

#include <netinet/in.h>
#include <stdbool.h>
#include <stddef.h>

enum path_kind { PATH_LAN, PATH_DIRECT, PATH_RELAY, PATH_NONE };

struct path {
    int socket;
    char join[64], key[128];
    struct sockaddr_in host; /* or the relay */
    enum path_kind kind;
    char ticket[128];
};

/* Opens the socket to play on, and gives its port. */
int path_open(struct path *path);

/* Finds the best path to the host. Fill in the join and its key first. */
void path_find(struct path *path, const char *declared_address);

/* Call every two seconds. */
void path_keep_alive(const struct path *path);

void path_send(const struct path *path, const void *data, size_t length);

/* Waits one round for a datagram of the host's game, and gives its length, or 0. */
size_t path_receive(const struct path *path, char *buffer, size_t size);

void path_close(const struct path *path);

#endif
