package dev.rejoin.client;

/** A request to join a server, on its way to the host. */
public record Join(String id) {}
