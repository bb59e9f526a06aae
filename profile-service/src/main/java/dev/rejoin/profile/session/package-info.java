/** Logins: stored so that they outlive restarts, and copied to the backplane while they are active. */
@NullMarked
package dev.rejoin.profile.session;

import org.jspecify.annotations.NullMarked;
