package dev.rejoin.contracts.api;

/** The least that names a player. */
public record PlayerRef(int id, String name) {}
