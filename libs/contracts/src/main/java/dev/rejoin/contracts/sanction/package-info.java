/** Bans and mutes, as every listener checks them. profile-service stores them. */
@NullMarked
package dev.rejoin.contracts.sanction;

import org.jspecify.annotations.NullMarked;
