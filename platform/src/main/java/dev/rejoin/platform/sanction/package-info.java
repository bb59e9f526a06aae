/** Bans and mutes, as every listener checks them. profile-service stores them. */
@NullMarked
package dev.rejoin.platform.sanction;

import org.jspecify.annotations.NullMarked;
