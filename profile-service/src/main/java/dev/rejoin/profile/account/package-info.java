/** Accounts, their passwords, and the profiles that they own. */
@NullMarked
package dev.rejoin.profile.account;

import org.jspecify.annotations.NullMarked;
