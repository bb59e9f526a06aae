package dev.rejoin.profile.account;

import dev.rejoin.contracts.session.Caller;

/** Published inside the write that changes an account's password. */
public record PasswordChanged(Caller by) {}
