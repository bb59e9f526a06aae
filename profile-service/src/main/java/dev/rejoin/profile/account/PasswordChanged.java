package dev.rejoin.profile.account;

import dev.rejoin.platform.live.Caller;

/** Published inside the write that changes an account's password. */
public record PasswordChanged(Caller by) {}
