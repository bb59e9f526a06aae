#include "path.h"
#include "api.h"

#include <arpa/inet.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

enum { ROUND_MS = 50, STUN_ROUNDS = 20, PUNCHING_ROUNDS = 20, GRACE_ROUNDS = 3, SEARCH_ROUNDS = 400, MAX_TARGETS = 32 };

typedef struct sockaddr_in address;

static long long now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000LL + now.tv_nsec / 1000000;
}

static bool same(address a, address b) { return a.sin_addr.s_addr == b.sin_addr.s_addr && a.sin_port == b.sin_port; }

/* Reads a JSON string such as "192.0.2.7:5150". An IPv6 address gives false. */
static bool read_address(const char *value, address *out) {
    char text[64], ip[16];
    unsigned short port;
    *out = (address){.sin_family = AF_INET};
    if (!json_text(value, text, sizeof text) || sscanf(text, "%15[0-9.]:%hu", ip, &port) != 2)
        return false;
    out->sin_port = htons(port);
    return inet_pton(AF_INET, ip, &out->sin_addr) == 1;
}

static bool is_private(address a) {
    uint32_t ip = ntohl(a.sin_addr.s_addr);
    return ip >> 24 == 10 || ip >> 24 == 127 || ip >> 20 == 0xac1 || ip >> 16 == 0xc0a8 || ip >> 16 == 0xa9fe;
}

/* Errors are ignored: some candidates never have a route. */
static void send_to(const struct path *path, address to, const void *data, size_t length) {
    sendto(path->socket, data, length, 0, (struct sockaddr *)&to, sizeof to);
}

static void send_signal(const struct path *path, address to, const char *verb) {
    char text[160];
    send_to(path, to, text, (size_t)snprintf(text, sizeof text, "rejoin-%s-%s", verb, path->key));
}

static bool is_signal(const struct path *path, const char *datagram, const char *verb) {
    char text[160];
    snprintf(text, sizeof text, "rejoin-%s-%s", verb, path->key);
    return strcmp(datagram, text) == 0;
}

static bool starts_with(const char *text, const char *prefix) { return strncmp(text, prefix, strlen(prefix)) == 0; }

/* Gives a datagram's length and ends it with a NUL, or gives 0 once the deadline has passed. */
static size_t receive(const struct path *path, long long deadline, char *buffer, size_t size, address *from) {
    struct pollfd readable = {.fd = path->socket, .events = POLLIN};
    for (long long left; (left = deadline - now_ms()) > 0 && poll(&readable, 1, (int)left) > 0;) {
        socklen_t from_size = sizeof *from;
        ssize_t length = recvfrom(path->socket, buffer, size - 1, 0, (struct sockaddr *)from, &from_size);
        if (length > 0) {
            buffer[length] = '\0';
            return (size_t)length;
        }
    }
    return 0;
}

static address bound_address(int socket) {
    address bound = {0};
    socklen_t size = sizeof bound;
    getsockname(socket, (struct sockaddr *)&bound, &size);
    return bound;
}

int path_open(struct path *path) {
    address any = {.sin_family = AF_INET};
    *path = (struct path){.socket = socket(AF_INET, SOCK_DGRAM, 0), .kind = PATH_NONE};
    if (path->socket < 0 || bind(path->socket, (struct sockaddr *)&any, sizeof any) != 0)
        die("UDP", "cannot open a socket");
    return ntohs(bound_address(path->socket).sin_port);
}

/* Connecting a UDP socket sends nothing, but shows which of our addresses leads there. */
static address lan_address(const struct path *path, address towards) {
    int trial = socket(AF_INET, SOCK_DGRAM, 0);
    if (connect(trial, (struct sockaddr *)&towards, sizeof towards) != 0)
        die("STUN", "no route to the server");
    address lan = bound_address(trial);
    lan.sin_port = bound_address(path->socket).sin_port;
    close(trial);
    return lan;
}

/* A Binding request of RFC 8489. Leaves `seen` alone if no answer comes. */
static void ask_stun(const struct path *path, address server, address *seen) {
    unsigned char request[20] = {0x00, 0x01, 0x00, 0x00, 0x21, 0x12, 0xa4, 0x42}, answer[1500];
    if (getentropy(request + 8, 12) != 0)
        die("STUN", "no random numbers");
    for (int round = 0; round < STUN_ROUNDS; round++) {
        send_to(path, server, request, sizeof request);
        long long deadline = now_ms() + ROUND_MS;
        address from;
        for (size_t length; (length = receive(path, deadline, (char *)answer, sizeof answer, &from));) {
            if (length < 20 || answer[0] != 0x01 || answer[1] != 0x01 || memcmp(answer + 4, request + 4, 16) != 0)
                continue;
            for (size_t at = 20; at + 12 <= length; at += 4 + ((answer[at + 2] << 8 | answer[at + 3]) + 3) / 4 * 4) {
                if (answer[at] == 0x00 && answer[at + 1] == 0x20 && answer[at + 5] == 0x01) { /* XOR-MAPPED-ADDRESS */
                    memcpy(&seen->sin_port, answer + at + 6, 2);
                    memcpy(&seen->sin_addr, answer + at + 8, 4);
                    seen->sin_port ^= htons(0x2112);
                    seen->sin_addr.s_addr ^= htonl(0x2112a442);
                    return;
                }
            }
        }
    }
}

static void offer_candidates(const struct path *path) {
    char list[1024] = "", route[128], body[1100];
    size_t used = 0;
    int servers = 0;
    const char *game = api_call("GET", "/v1/game", NULL);
    for (const char *item = json_first(json_field(game, "stun")); item && servers < 4; item = json_next(item)) {
        address server;
        if (!read_address(item, &server))
            continue;
        servers++;
        address lan = lan_address(path, server), seen = lan;
        ask_stun(path, server, &seen);
        for (int i = 0; i < 2; i++) {
            address own = i ? seen : lan;
            used += (size_t)sprintf(list + used, ",\"%s:%d\"", inet_ntoa(own.sin_addr), ntohs(own.sin_port));
        }
        if (!is_private(seen))
            break;
    }
    if (!used)
        die("STUN", "the game names no IPv4 server");
    snprintf(route, sizeof route, "/v1/nat/%s/candidates", path->join);
    snprintf(body, sizeof body, "{\"candidates\":[%s]}", list + 1);
    api_call("PUT", route, body);
}

static address request_relay(struct path *path) {
    char route[128];
    address relay;
    snprintf(route, sizeof route, "/v1/nat/%s/relay", path->join);
    const char *access = api_call("POST", route, "");
    if (!read_address(json_field(access, "address"), &relay) ||
        !json_text(json_field(access, "ticket"), path->ticket, sizeof path->ticket))
        die("the relay", "it has no IPv4 address");
    return relay;
}

void path_find(struct path *path, const char *declared_address) {
    address targets[MAX_TARGETS], relay = {0}, from;
    int count = read_address(declared_address, &targets[0]);
    offer_candidates(path);
    const char *offer = json_field(api_await("nat.candidates", path->join), "candidates");
    for (const char *item = json_first(offer); item && count < MAX_TARGETS; item = json_next(item))
        count += read_address(item, &targets[count]);

    bool relay_bound = false;
    int waited = 0;
    for (int round = 0; round < SEARCH_ROUNDS; round++) {
        bool choosing = path->kind == PATH_LAN || (path->kind != PATH_NONE && ++waited > GRACE_ROUNDS);
        if (choosing) {
            send_signal(path, path->host, "choose");
        } else {
            for (int i = 0; i < count; i++)
                send_signal(path, targets[i], "probe");
            if (round == PUNCHING_ROUNDS)
                relay = request_relay(path);
            if (relay_bound)
                send_signal(path, relay, "probe");
            else if (*path->ticket)
                send_to(path, relay, path->ticket, strlen(path->ticket));
        }

        char datagram[1501];
        long long deadline = now_ms() + ROUND_MS;
        for (size_t length; (length = receive(path, deadline, datagram, sizeof datagram, &from));) {
            enum path_kind kind = same(from, relay) ? PATH_RELAY : is_private(from) ? PATH_LAN : PATH_DIRECT;
            if (choosing && same(from, path->host) && is_signal(path, datagram, "chosen"))
                return;
            if (!choosing && kind < path->kind && is_signal(path, datagram, "reply")) {
                path->host = from;
                path->kind = kind;
            } else if (is_signal(path, datagram, "punch")) {
                send_signal(path, from, "probe"); /* Behind a symmetric NAT, this port is in no candidate. */
            } else if (kind == PATH_RELAY && starts_with(datagram, "rejoin-challenge-")) {
                send_to(path, relay, datagram, length);
            } else if (kind == PATH_RELAY && strcmp(datagram, path->ticket) == 0) {
                relay_bound = true;
            }
        }
    }
    die("no path", "the host answered neither directly nor on the relay");
}

void path_keep_alive(const struct path *path) {
    if (path->kind == PATH_RELAY)
        path_send(path, path->ticket, strlen(path->ticket));
    send_signal(path, path->host, "choose");
}

void path_send(const struct path *path, const void *data, size_t length) { send_to(path, path->host, data, length); }

size_t path_receive(const struct path *path, char *buffer, size_t size) {
    long long deadline = now_ms() + ROUND_MS;
    address from;
    for (size_t length; (length = receive(path, deadline, buffer, size, &from));) {
        if (same(from, path->host) && !starts_with(buffer, "rejoin-"))
            return length;
        if (same(from, path->host) && starts_with(buffer, "rejoin-challenge-"))
            path_send(path, buffer, length);
    }
    return 0;
}

void path_close(const struct path *path) {
    send_signal(path, path->host, "leave");
    close(path->socket);
}
