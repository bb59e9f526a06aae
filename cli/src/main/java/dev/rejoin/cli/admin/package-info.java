/** {@code rejoin admin}: the admin port's endpoints as commands. */
@NullMarked
package dev.rejoin.cli.admin;

import org.jspecify.annotations.NullMarked;
