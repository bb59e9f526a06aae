package dev.rejoin.profile.account;

/** How a password was offered. It decides which of an account's passwords counts, and which sessions a login displaces. */
public enum LoginProtocol {
    HTTP,
    GAMESPY
}
