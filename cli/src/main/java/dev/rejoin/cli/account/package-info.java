/** A player's logins, and the commands that make and show them. */
@NullMarked
package dev.rejoin.cli.account;

import org.jspecify.annotations.NullMarked;
