package dev.rejoin.client;

/** A player's profile id and name. */
public record Player(int id, String name) {}
